//! What each event does. Nothing here waits: long work goes to the host, as an effect.

use std::time::Duration;

use super::action::Action;
use super::analysis_jobs::{AnalysisJobs, Retry};
use super::engine_jobs::{EngineJobs, Orders};
use super::job::{Effect, Effects, JobId, News};
use super::refusal::ActionError;
use super::registry::Registry;
use super::session::GameSession;
use super::state::State;
use super::store::Store;
use super::view::{AdviceView, FaultView, Findings, RetryView, ReviewView, StateView, View};
use crate::game::{Turn, Variant};
use crate::record::Pgn4;

/// A forced pass is shown for the pace of the game, but no longer than this.
const LONGEST_PASS: Duration = Duration::from_millis(1200);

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
    /// The state and the count of games when the revision last changed, and the view of them.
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
        let session = GameSession::new(Registry::new(engines), store, seed);
        Self {
            engines: EngineJobs::default(),
            analysis: AnalysisJobs::default(),
            effects: Effects::default(),
            seen: (session.state.clone(), session.game),
            state_view: StateView::new(&session.state, &session.registry, revision),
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
                if let Some((turn, _)) = self.next_turn().filter(|&(_, due)| due <= now) {
                    self.session.state.game.play(turn)?;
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
        let position = || *self.session.state.shown().position();
        let AnalysisJobs { review, retry, rollout, fault } = &self.analysis;
        let search = || Some(AdviceView::of_search(self.engines.advice()?, &position()));
        View {
            version,
            state: &self.state_view,
            advice: rollout
                .as_ref()
                .map(|it| AdviceView::of_rollout(it, &position()))
                .or_else(search),
            review: review.as_ref().map(ReviewView::new),
            retry: retry.as_ref().map(RetryView::new),
            faults: self
                .engines
                .faults()
                .map(|(post, message)| FaultView { post, message })
                .collect(),
            warning: self.session.autosave.warning().or(fault.as_deref()),
        }
    }

    /// The record that is shown, as text.
    pub fn record(&self) -> String {
        self.session.state.shown().record().to_string()
    }

    /// The same as PGN4, if it is of `modern`.
    pub fn pgn4(&self) -> Option<String> {
        let shown = self.session.state.shown();
        (shown.position().variant() == Variant::Modern).then(|| Pgn4(shown.record()).to_string())
    }

    pub fn findings(&self) -> Option<Findings> {
        self.analysis.review.as_ref()?.review.as_ref().map(Findings::new)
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
        match action {
            Action::Hint if !self.session.state.awaits_person() => {
                return Err(ActionError::NotAPersonsTurn);
            }
            Action::Hint => self.hint = true,
            Action::Restart { post } => self.engines.restart(post, &mut self.effects),
            Action::Review => self
                .analysis
                .start_review(&self.session.state.game.record().game, &mut self.effects)?,
            Action::CloseReview => (self.analysis.review, self.analysis.retry) = (None, None),
            Action::Retry { ply } => self.analysis.retry = Some(Retry { ply, attempt: None }),
            Action::Reveal { .. } => self.analysis.retry = None,
            Action::RollOut { .. } => {
                let advice = self.engines.advice().into_iter();
                let advised =
                    advice.flat_map(|advice| advice.lines()).map(|line| line.turn).collect();
                self.analysis.start_rollout(
                    self.session.state.analysis_cursor()?,
                    advised,
                    &mut self.effects,
                )?;
            }
            Action::EndRollout => self.analysis.end_rollout(),
            _ => {}
        }
        self.session.apply(action)
    }

    /// The turn that the game will go on with unasked, and when: so that a person can follow, not
    /// before the pace allows.
    fn next_turn(&self) -> Option<(Turn, Duration)> {
        let State { game, seating, analysis: None, .. } = &self.session.state else { return None };
        let pace = Duration::from_millis(seating.pace);
        let (turn, wait) = match game.must_pass() {
            true => (Turn::PASS, pace.min(LONGEST_PASS)),
            false => (self.engines.choice(game.position().seat())?, pace),
        };
        Some((turn, self.turn_began.checked_add(wait)?))
    }

    /// Brings the dice, the store, the engines and the view up to date with the state.
    fn settle(&mut self, now: Duration) {
        self.session.throw();
        let GameSession { state, game, .. } = &self.session;
        if (state, game) != (&self.seen.0, &self.seen.1) {
            self.revise(now);
        }
        let GameSession { state, registry, game, .. } = &self.session;
        let (hint, analysis) = (self.hint, !self.analysis.replaces_analysis());
        self.engines
            .follow(&Orders { state, registry, game: *game, hint, analysis }, &mut self.effects);
    }

    fn revise(&mut self, now: Duration) {
        let GameSession { state, registry, autosave, game, .. } = &mut self.session;
        let (earlier, earlier_game) = std::mem::replace(&mut self.seen, (state.clone(), *game));
        if let Some(line) = state.dropped_since(&earlier).filter(|_| *game == earlier_game) {
            autosave.set_aside(&line);
        }
        autosave.save(state);
        if *game != earlier_game {
            self.analysis.retry = None;
        }
        self.analysis.follow(state, &mut self.effects);
        if state.game != earlier.game || earlier.analysis.is_some() {
            self.turn_began = now;
        }
        (self.revision, self.hint) = (self.revision + 1, false);
        self.state_view = StateView::new(state, registry, self.revision);
    }
}
