//! What each event does. Nothing here waits: long work goes to the host, as an effect.

use std::time::Duration;

use super::action::{Action, Query};
use super::analysis_jobs::{AnalysisJobs, Retry};
use super::engine_jobs::{EngineJobs, Orders};
use super::job::{Effect, Effects, JobId, News};
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::session::GameSession;
use super::state::{Origin, State};
use super::store::{self, Store};
use super::view::{
    AdviceView, CheckView, FaultView, Findings, RetryView, ReviewView, RollsView, StateView, View,
};
use crate::game::{Turn, Variant};
use crate::record::Pgn4;

/// A forced pass is shown for the pace of the game, but no longer than this.
const LONGEST_PASS: Duration = Duration::from_millis(1200);
/// When a tree has grown to this with its deleted turns, those are forgotten.
const MOST_NODES: usize = 100_000;

pub enum Event {
    Action(Action),
    News(JobId, News),
    /// The time of [`Gui::timer`] has come. The first one also sets the engines going.
    Timer,
}

pub struct Gui {
    session: GameSession,
    engines: EngineJobs,
    analysis: AnalysisJobs,
    effects: Effects,
    /// The state and its game when the revision last changed, and the view of them.
    seen: (State, u64),
    state_view: StateView,
    revision: u64,
    /// When the seat to move in the game got its dice.
    turn_began: Duration,
    hint: bool,
}

impl Gui {
    /// Opens the newest game in `store`. Times are counted from now, and revisions from `revision`.
    pub fn new(engines: Vec<String>, store: Box<dyn Store>, seed: u64, revision: u64) -> Self {
        let session = GameSession::new(Registry::new(engines), store, seed, revision);
        Self {
            engines: EngineJobs::default(),
            analysis: AnalysisJobs::default(),
            effects: Effects::default(),
            seen: (session.state().clone(), session.game),
            state_view: StateView::new(&session, revision),
            revision,
            turn_began: Duration::ZERO,
            hint: false,
            session,
        }
    }

    /// A refused action changes nothing.
    pub fn update(&mut self, event: Event, now: Duration) -> Result<Vec<Effect>, ActionError> {
        let mut unwanted: Vec<_> = self.jobs().collect();
        match event {
            Event::Action(action) => {
                self.act(action)?;
                self.settle(now);
            }
            Event::News(job, news) => {
                self.engines.hear(job, &news);
                self.analysis.hear(job, news);
            }
            Event::Timer => {
                let (due, editor) =
                    (self.next_turn().filter(|&(_, due)| due <= now), &mut self.session.editor);
                if let Some(Err(refusal)) =
                    due.map(|(turn, _)| editor.change(|it, _| it.play_on(turn)))
                {
                    editor.state.analyse(OWN_NAME.to_owned());
                    editor.notice = Some(format!("The game waits. {refusal}"));
                }
                self.settle(now);
            }
        }
        unwanted.retain(|&old| self.jobs().all(|job| job != old));
        Ok(unwanted.into_iter().map(Effect::Cancel).chain(self.effects.list.drain(..)).collect())
    }

    /// When the game will go on unasked.
    pub fn timer(&self) -> Option<Duration> {
        self.next_turn().map(|(_, due)| due)
    }

    /// `version` tells it from the views before it.
    pub fn view(&self, version: u64) -> View<'_> {
        let (state, AnalysisJobs { review, retry, rolls, fault, .. }) =
            (self.session.state(), &self.analysis);
        let position = &state.shown().position;
        let search = || Some(AdviceView::of_search(self.engines.advice()?, position));
        View {
            version,
            state: &self.state_view,
            advice: self
                .analysis
                .rollout_at(state)
                .map(|it| AdviceView::of_rollout(it, position))
                .or_else(search),
            rolls: rolls.as_ref().map(|job| RollsView::new(job.table.as_ref(), position)),
            review: review.as_ref().map(|job| ReviewView::new(job, state)),
            retry: retry.as_ref().map(|retry| RetryView::new(retry, state)),
            faults: self
                .engines
                .faults()
                .map(|(post, message)| FaultView { post, message })
                .collect(),
            warning: self.session.autosave.warning().or(fault.clone()),
        }
    }

    /// A record as text, and anything else as JSON.
    pub fn answer(&self, query: &Query) -> Result<String, ActionError> {
        let state = self.session.state();
        let json = match query {
            Query::Record => return Ok(state.record().to_string()),
            Query::Pgn4 if state.head().position.variant() != Variant::Modern => {
                return Err(ActionError::NotModern);
            }
            Query::Pgn4 => return Ok(Pgn4(&state.record()).to_string()),
            Query::Review => {
                let review = self.analysis.review.as_ref().and_then(|job| job.review.as_ref());
                serde_json::to_string(&review.map(|review| Findings::new(review, state)))
            }
            Query::Check(draft) => {
                serde_json::to_string(&CheckView::new(&draft.fen, draft.variant.parse()?))
            }
        };
        Ok(json.expect("every key is text"))
    }

    #[cfg(test)]
    pub(super) fn state(&self) -> &State {
        self.session.state()
    }

    /// The number in the store of the game in play.
    pub fn game_id(&self) -> Option<u64> {
        self.session.autosave.id()
    }

    fn jobs(&self) -> impl Iterator<Item = JobId> {
        self.engines.ids().chain(self.analysis.ids())
    }

    fn act(&mut self, action: Action) -> Result<(), ActionError> {
        if action.revision().is_some_and(|revision| revision != self.revision) {
            return Err(ActionError::Stale);
        }
        let (state, effects) = (&mut self.session.editor.state, &mut self.effects);
        match action {
            Action::Hint if !state.awaits_person() => return Err(ActionError::NotAPersonsTurn),
            Action::Hint => self.hint = true,
            Action::Restart { post } => self.engines.restart(post, effects),
            Action::Review => self.analysis.start_review(state, effects)?,
            Action::CloseReview => (self.analysis.review, self.analysis.retry) = (None, None),
            Action::Visit { ply } | Action::Retry { ply } | Action::Reveal { ply } => {
                let [node, end] = self.analysis.reviewed(ply)?;
                let engine = state.analyst.take().unwrap_or(OWN_NAME.to_owned());
                state.places.line = end;
                state.go(node);
                if !matches!(action, Action::Visit { .. }) {
                    state.analyse(engine);
                }
                let retry = Retry { from: node, attempt: None };
                self.analysis.retry = matches!(action, Action::Retry { .. }).then_some(retry);
            }
            Action::RollOut { .. } => {
                let advice = self.engines.advice().into_iter();
                let advised =
                    advice.flat_map(|advice| advice.lines()).map(|line| line.turn).collect();
                self.analysis.start_rollout(state, advised, effects)?;
            }
            Action::StopRollout => self.analysis.stop_rollout(),
            Action::CloseRollout => self.analysis.rollout = None,
            action => self.apply(action)?,
        }
        self.analysis.fault = None;
        Ok(())
    }

    fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        let (game, is_load) = (self.session.game, matches!(action, Action::Load { .. }));
        self.session.apply(action)?;
        let state = self.session.state();
        if let Some(smaller) =
            (state.tree.size() > MOST_NODES).then(|| store::reopened(state)).flatten()
        {
            self.session.replace(smaller);
        }
        if self.session.game != game {
            self.analysis = AnalysisJobs::default();
        }
        if is_load && self.session.state().origin == Origin::Pasted {
            self.analysis.start_review(self.session.state(), &mut self.effects)?;
        }
        Ok(())
    }

    /// The turn that the game will go on with unasked, and when: so that a person can follow, not
    /// before the pace allows.
    fn next_turn(&self) -> Option<(Turn, Duration)> {
        let state = Some(self.session.state()).filter(|state| !state.is_studying())?;
        let pace = Duration::from_millis(state.seating.pace);
        let (turn, wait) = match state.head().must_pass() {
            true => (Turn::PASS, pace.min(LONGEST_PASS)),
            false => (self.engines.choice(state.head().position.seat())?, pace),
        };
        Some((turn, self.turn_began.checked_add(wait)?))
    }

    /// Brings the dice, the store, the jobs and the view up to date with the state.
    fn settle(&mut self, now: Duration) {
        self.session.throw();
        if (self.session.state(), self.session.game) != (&self.seen.0, self.seen.1) {
            self.revise(now);
        }
        let GameSession { editor, registry, game, .. } = &self.session;
        let state = &editor.state;
        self.analysis.follow(state, &mut self.effects);
        let (hint, analysis) = (self.hint, !self.analysis.replaces_analysis(state));
        self.engines
            .follow(&Orders { state, registry, game: *game, hint, analysis }, &mut self.effects);
    }

    fn revise(&mut self, now: Duration) {
        let GameSession { editor, autosave, game, .. } = &mut self.session;
        let (earlier, earlier_game) =
            std::mem::replace(&mut self.seen, (editor.state.clone(), *game));
        autosave.save(&editor.state);
        if editor.state.head() != earlier.head() || *game != earlier_game || earlier.is_studying() {
            self.turn_began = now;
        }
        (self.revision, self.hint) = (self.revision + 1, false);
        self.state_view = StateView::new(&self.session, self.revision);
        self.session.editor.notice = None;
    }
}
