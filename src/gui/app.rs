//! What each event does. Nothing here waits: long work goes to the host, as an effect.

use std::rc::Rc;
use std::time::Duration;

use super::action::{Action, Query};
use super::analysis_jobs::{AnalysisJobs, Retry};
use super::engine_jobs::{EngineJobs, Orders};
use super::job::{Effect, Effects, JobId, News};
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::session::GameSession;
use super::state::State;
use super::store::{self, Store};
use super::view::{
    AdviceView, CheckView, Contents, FaultView, Findings, RetryView, ReviewView, RollsView,
    StateView, View,
};
use crate::analysis::Review;
use crate::game::{Turn, Variant};
use crate::record::Pgn4;

/// A forced pass is shown for the pace of the game, but no longer than this.
const LONGEST_PASS: Duration = Duration::from_millis(1200);
/// The time for a turn, in milliseconds, while the engines finish a game that is skipped.
const HURRIED_PACE: u64 = 20;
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
    is_hurried: bool,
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
            is_hurried: false,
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
                if let Some(findings) = self.analysis.hear(job, news) {
                    self.keep(findings);
                }
            }
            Event::Timer => {
                let due = self.next_turn().filter(|&(_, due)| due <= now);
                let editor = &mut self.session.editor;
                if let Some(Err(refusal)) =
                    due.map(|(turn, _)| editor.change(|it, _| it.play_on(turn)))
                {
                    editor.state.analyse(OWN_NAME);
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
        let state = self.session.state();
        let AnalysisJobs { review, retry, rolls, fault, .. } = &self.analysis;
        let position = &state.shown().position;
        let search = || Some(AdviceView::of_search(self.engines.advice()?, state));
        View {
            version,
            state: &self.state_view,
            advice: self
                .analysis
                .rollout_at(state)
                .map(|it| AdviceView::of_rollout(it, state))
                .or_else(search),
            rolls: rolls.as_ref().map(|job| RollsView::new(job.table.as_ref(), position)),
            review: ReviewView::of(state, review.as_ref()),
            hurried: self.is_hurried,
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
            Query::Review => serde_json::to_string(&Findings::of(state)),
            Query::Contents(text) => serde_json::to_string(&Contents::of(text)),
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

    /// The number in the store of the game that is open.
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
        let state = &mut self.session.editor.state;
        let effects = &mut self.effects;
        match action {
            Action::Hint if !state.awaits_person() => return Err(ActionError::NotAPersonsTurn),
            Action::Hint => self.hint = true,
            Action::Restart { post } => self.engines.restart(post, effects),
            Action::Hurry if !state.is_left_to_engines() => {
                return Err(ActionError::NothingTo("skip"));
            }
            Action::Hurry => self.is_hurried = true,
            Action::Visit { ply } | Action::Retry { ply } | Action::Reveal { ply } => {
                let review = state.review.as_ref().ok_or(ActionError::Stale)?;
                let end = state.tree.find(review.game.turns());
                let node = *state.tree.path(end).get(ply).ok_or(ActionError::Deleted)?;
                let engine = state.analyst.take().unwrap_or(OWN_NAME.to_owned());
                state.analyst = matches!(action, Action::Reveal { .. }).then_some(engine);
                state.places.line = end;
                state.go(node);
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
        let game = self.session.game;
        self.session.apply(action)?;
        let state = self.session.state();
        if let Some(smaller) =
            (state.tree.size() > MOST_NODES).then(|| store::reopened(state)).flatten()
        {
            self.session.replace(smaller);
        }
        if self.session.game != game {
            self.analysis = AnalysisJobs::default();
            self.is_hurried = false;
        }
        Ok(())
    }

    /// Saves the findings with the game. The revision stays, so that a move on its way is not refused.
    fn keep(&mut self, findings: Review) {
        let findings = Rc::new(findings);
        let GameSession { editor, autosave, .. } = &mut self.session;
        for review in [&mut editor.state.review, &mut self.seen.0.review].into_iter().flatten() {
            review.findings = Some(findings.clone());
        }
        autosave.save(&editor.state);
    }

    /// An engine's time for a turn, in milliseconds.
    fn pace(&self) -> u64 {
        let chosen = self.session.state().seating.pace;
        if self.is_hurried { chosen.min(HURRIED_PACE) } else { chosen }
    }

    /// The turn that the game will go on with unasked, and when: so that a person can follow, not
    /// before the pace allows.
    fn next_turn(&self) -> Option<(Turn, Duration)> {
        let state = Some(self.session.state()).filter(|state| state.is_playing())?;
        let pace = Duration::from_millis(self.pace());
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
        self.is_hurried &= self.session.state().is_left_to_engines();
        let GameSession { editor, registry, game, .. } = &self.session;
        let state = &editor.state;
        self.analysis.follow(state, &mut self.effects);
        let orders = Orders {
            state,
            registry,
            game: *game,
            pace: self.pace(),
            hint: self.hint,
            analysis: self.analysis.rollout_at(state).is_none(),
        };
        self.engines.follow(&orders, &mut self.effects);
    }

    fn revise(&mut self, now: Duration) {
        let GameSession { editor, autosave, game, .. } = &mut self.session;
        let (earlier, earlier_game) =
            std::mem::replace(&mut self.seen, (editor.state.clone(), *game));
        autosave.save(&editor.state);
        if editor.state.head() != earlier.head() || *game != earlier_game || !earlier.is_playing() {
            self.turn_began = now;
        }
        self.revision += 1;
        self.hint = false;
        self.state_view = StateView::new(&self.session, self.revision);
        self.session.editor.notice = None;
    }
}
