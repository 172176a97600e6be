//! What each event does. Nothing here waits: long work goes to the host, as an effect.

use std::cell::RefCell;
use std::time::Duration;

use super::action::{Action, Query};
use super::engine_jobs::{EngineJobs, Orders};
use super::job::{Effect, Effects, JobId, News};
use super::judging::{Judging, marked};
use super::library::{self, Batch, Openings, Practice};
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::review_jobs::analysed;
use super::session::GameSession;
use super::state::State;
use super::store::{self, Store};
use super::view::{
    self, AdviceView, BatchView, FaultView, PracticeView, RetryView, ReviewView, RollsView,
    StateView, ThreatView, VerdictView, View,
};
use crate::game::Turn;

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
    judging: Judging,
    openings: RefCell<Openings>,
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
        let mut judging = Judging::default();
        judging.tutor.watch(session.state());
        Self {
            engines: EngineJobs::default(),
            judging,
            openings: RefCell::default(),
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
            Event::News(job, news) => self.hear(job, news),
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
        let Judging { analysis, review, tutor, practice, batch, fault } = &self.judging;
        let position = &state.shown().position;
        let threats = analysis.threats.as_ref().and_then(|job| job.found.as_ref());
        View {
            version,
            state: &self.state_view,
            advice: self.advice(),
            rolls: analysis.rolls.as_ref().map(|job| RollsView::new(job.found.as_ref(), position)),
            review: ReviewView::of(state, review),
            wants_threats: analysis.wants_threats,
            threats: threats.map(|all| all.iter().map(ThreatView::of).collect()),
            blunder: tutor.warning().map(VerdictView::of),
            practice: practice.as_ref().map(PracticeView::of),
            batch: batch.as_ref().map(BatchView::of),
            hurried: self.is_hurried,
            retry: RetryView::of(state, review),
            faults: self
                .engines
                .faults()
                .map(|(post, message)| FaultView { post, message })
                .collect(),
            warning: self.session.autosave.warning().or(fault.clone()),
        }
    }

    /// The rollout, or else the judge's figures, or else the engine's.
    fn advice(&self) -> Option<AdviceView> {
        let state = self.session.state();
        let Judging { analysis, review, .. } = &self.judging;
        let judged = || {
            let turn = marked(state)?;
            let reason = state.review.as_ref()?.findings.as_ref()?.reason(turn);
            Some(AdviceView::of_judge(turn, reason, review.is_checking()))
        };
        let searched = || {
            let played = analysed(state).or(analysis.played.found().map(|found| &found.turn));
            Some(AdviceView::of_search(self.engines.advice()?, state).with_played(played))
        };
        let rollout = analysis.rollout_at(state).map(|job| AdviceView::of_rollout(job, state));
        rollout.or_else(judged).or_else(searched)
    }

    /// A record as text, and anything else as JSON.
    pub fn answer(&self, query: &Query) -> Result<String, ActionError> {
        view::answer(query, &self.session, &mut self.openings.borrow_mut())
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
        self.engines.ids().chain(self.judging.ids())
    }

    fn act(&mut self, action: Action) -> Result<(), ActionError> {
        if action.revision().is_some_and(|revision| revision != self.revision) {
            return Err(ActionError::Stale);
        }
        let game = self.session.game;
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
                self.judging.review.retry = matches!(action, Action::Retry { .. }).then_some(node);
            }
            Action::RollOut { .. } => {
                let advice = self.engines.advice().into_iter();
                let advised = advice.flat_map(|advice| advice.lines()).map(|line| line.turns[0]);
                let best = marked(state).map(|turn| turn.verdict.best);
                self.judging.analysis.start_rollout(
                    state,
                    advised.chain(best).collect(),
                    effects,
                )?;
            }
            Action::StopRollout => self.judging.analysis.stop_rollout(),
            Action::CloseRollout => self.judging.analysis.rollout = None,
            Action::Threats { on } => self.judging.analysis.wants_threats = on,
            Action::Insist => self.judging.tutor.dismiss(),
            Action::Import { record } => {
                self.session.editor.notice = Some(library::import(&mut self.session, &record)?);
            }
            Action::ReviewAll { player, effort } => {
                self.judging.batch = Some(Batch::start(&self.session, &player, effort, effects));
            }
            Action::StopReviewing => self.judging.batch = None,
            Action::Practise { player, now } => {
                let due = Practice::due(&self.session, &player, now);
                self.practise(Some(due.ok_or(ActionError::NoPuzzle)?));
            }
            Action::NextPuzzle { now } => {
                let next = self.judging.practice.take().ok_or(ActionError::NoPuzzle)?.next(now);
                self.practise(next);
            }
            Action::GiveUp => {
                self.judging
                    .practice
                    .as_mut()
                    .ok_or(ActionError::NoPuzzle)?
                    .give_up(&mut self.session);
                self.session.editor.state.go_to_head();
            }
            Action::StopPractising => self.practise(None),
            action => self.apply(action)?,
        }
        if self.session.game != game {
            self.judging.leave_game();
            self.is_hurried = false;
        }
        self.judging.fault = None;
        Ok(())
    }

    fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        let is_turn =
            matches!(action, Action::Move { .. } | Action::Play { .. } | Action::End { .. });
        let is_loading = matches!(action, Action::Load { .. });
        let head = self.session.state().head().node;
        self.session.apply(action)?;
        let state = self.session.state();
        if is_turn && state.head().node != head {
            self.judging.tutor.watch(state);
        }
        let is_bloated = state.tree.size() > MOST_NODES && !self.session.has_puzzle();
        if let Some(smaller) = is_bloated.then(|| store::reopened(state)).flatten() {
            self.session.replace(smaller);
        }
        if is_loading {
            self.session.save();
            self.practise(Practice::single(&self.session));
        }
        Ok(())
    }

    /// The revision stays, so that a move on its way is not refused.
    fn hear(&mut self, job: JobId, news: News) {
        self.engines.hear(job, &news);
        if self.judging.ids().any(|wanted| wanted == job) {
            // With no other holder, the findings need not be copied to be changed.
            self.seen.0.review = None;
            self.judging.hear(job, news, &mut self.session, &mut self.effects);
            let State { review, closed_review, progress, .. } = self.session.state();
            self.seen.0.review.clone_from(review);
            self.seen.0.closed_review.clone_from(closed_review);
            self.seen.0.progress.clone_from(progress);
            if self.judging.fault.is_none() {
                self.follow();
            }
        }
    }

    /// Poses the first puzzle of a practice, or with none, goes back to the game.
    fn practise(&mut self, practice: Option<Practice>) {
        match &practice {
            Some(practice) => self.session.pose(practice.puzzle()),
            None => self.session.put_puzzle_away(),
        }
        self.judging.practice = practice;
    }

    /// An engine's time for a turn, in milliseconds.
    fn pace(&self) -> u64 {
        let chosen = self.session.state().seating.pace;
        if self.is_hurried { chosen.min(HURRIED_PACE) } else { chosen }
    }

    /// The turn that the game will go on with unasked, and when: so that a person can follow, not
    /// before the pace allows.
    fn next_turn(&self) -> Option<(Turn, Duration)> {
        let state = Some(self.session.state())
            .filter(|state| state.is_playing() && !self.judging.tutor.holds_the_game())?;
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
        let is_changed = (self.session.state(), self.session.game) != (&self.seen.0, self.seen.1);
        if is_changed || self.session.editor.notice.is_some() {
            self.revise(now);
        }
        self.is_hurried &= self.session.state().is_left_to_engines();
        self.follow();
    }

    fn follow(&mut self) {
        let GameSession { editor, registry, game, .. } = &self.session;
        let state = &editor.state;
        self.judging.follow(&self.session, &mut self.effects);
        let orders = Orders {
            state,
            registry,
            game: *game,
            pace: self.pace(),
            hint: self.hint,
            analysis: self.judging.analysis.rollout_at(state).is_none() && marked(state).is_none(),
        };
        self.engines.follow(&orders, &mut self.effects);
    }

    fn revise(&mut self, now: Duration) {
        self.session.save();
        let GameSession { editor, game, .. } = &mut self.session;
        let (earlier, earlier_game) =
            std::mem::replace(&mut self.seen, (editor.state.clone(), *game));
        if editor.state.head() != earlier.head() || *game != earlier_game || !earlier.is_playing() {
            self.turn_began = now;
        }
        self.revision += 1;
        self.hint = false;
        self.state_view = StateView::new(&self.session, self.revision);
        self.session.editor.notice = None;
    }
}
