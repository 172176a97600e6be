//! The review of a line, the judgement of a turn that is tried again, rollouts, and the best turn for
//! every roll.

use std::rc::Rc;

use super::cursor::Cursor;
use super::job::{AnalysisTask, Effects, JobId, News, ROLLOUT_GAMES, RollTable};
use super::refusal::ActionError;
use super::state::{OpenReview, State};
use super::tree::NodeId;
use crate::analysis::{Judgement, Review, Rollout};
use crate::game::{Game, Turn};

pub struct ReviewJob {
    pub id: JobId,
    game: Rc<Game>,
    pub turns_done: usize,
}

/// A turn that is tried again in a review, with the engine's advice held back.
pub struct Retry {
    /// The node before it.
    pub from: NodeId,
    pub attempt: Option<(NodeId, JobId, Option<Judgement>)>,
}

/// Its result stays until it is closed, and is shown whenever its cursor is.
pub struct RolloutJob {
    /// `None` once it has been stopped, or is done.
    pub id: Option<JobId>,
    cursor: Cursor,
    pub rollout: Option<Rollout>,
}

pub struct RollsJob {
    id: JobId,
    node: NodeId,
    pub table: Option<RollTable>,
}

#[derive(Default)]
pub struct AnalysisJobs {
    pub review: Option<ReviewJob>,
    pub retry: Option<Retry>,
    pub rollout: Option<RolloutJob>,
    pub rolls: Option<RollsJob>,
    /// Why the host could not do a job.
    pub fault: Option<String>,
}

impl AnalysisJobs {
    /// Rolls out the advised turns, and the one that was played here or that the line goes on with.
    pub fn start_rollout(
        &mut self,
        state: &State,
        advised: Vec<Turn>,
        effects: &mut Effects,
    ) -> Result<(), ActionError> {
        let cursor = *state.shown();
        state.analyst.as_ref().ok_or(ActionError::NotAnalysing)?;
        cursor.partial().ok_or(ActionError::NothingTo("roll out before the dice are set"))?;
        let next = state
            .line()
            .get(state.tree[cursor.node].ply + 1)
            .map(|&node| state.tree[node].played.turn);
        let game = state.tree.game(cursor.node).tail();
        let allowed = cursor.completions();
        let played = state.played_here().or(next.filter(|turn| allowed.contains(turn)));
        let id = Some(effects.analyse(AnalysisTask::RollOut {
            game,
            roll: cursor.roll(),
            allowed,
            advised,
            played,
        }));
        self.rollout = Some(RolloutJob { id, cursor, rollout: None });
        Ok(())
    }

    /// The rollout of the position that is shown.
    pub fn rollout_at(&self, state: &State) -> Option<&RolloutJob> {
        self.rollout.as_ref().filter(|job| state.analyst.is_some() && job.cursor == *state.shown())
    }

    pub fn stop_rollout(&mut self) {
        self.rollout.iter_mut().for_each(|job| job.id = None);
        self.rollout.take_if(|job| job.rollout.is_none());
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        let attempt = self.retry.as_ref().and_then(|retry| Some(retry.attempt?.1));
        let rollout = self.rollout.as_ref().and_then(|job| job.id);
        let (review, rolls) =
            (self.review.as_ref().map(|it| it.id), self.rolls.as_ref().map(|it| it.id));
        [review, attempt, rollout, rolls].into_iter().flatten()
    }

    /// Gives the findings of the review when they come, since those are kept with the game.
    pub fn hear(&mut self, id: JobId, news: News) -> Option<Review> {
        self.ids().find(|&wanted| wanted == id)?;
        let attempt = self.retry.as_mut().and_then(|retry| retry.attempt.as_mut());
        match (news, &mut self.review, attempt, &mut self.rollout, &mut self.rolls) {
            (News::TurnsReviewed(done), Some(job), ..) => job.turns_done = done.max(job.turns_done),
            (News::Review(review), ..) => return Some(review),
            (News::Judgement(found), _, Some(attempt), ..) => attempt.2 = Some(found),
            (News::Rollout(so_far), .., Some(job), _) => {
                job.id.take_if(|_| so_far.games == ROLLOUT_GAMES);
                job.rollout = Some(so_far);
            }
            (News::Rolls(table), .., Some(job)) => job.table = Some(table),
            (News::Fault(fault), ..) => *self = Self { fault: Some(fault), ..Self::default() },
            _ => {}
        }
        None
    }

    /// Drops the work that no longer fits the state, and begins what does.
    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        let shown = state.shown();
        self.review.take_if(|job| state.review.as_ref().is_none_or(|open| open.game != job.game));
        if let (None, Some(OpenReview { game, findings })) = (&self.review, &state.review) {
            let id = match findings {
                Some(_) => JobId::default(),
                None => effects.analyse(AnalysisTask::Review(Game::clone(game))),
            };
            self.review = Some(ReviewJob { id, game: game.clone(), turns_done: 0 });
        }
        if self.rollout_at(state).is_none() {
            self.stop_rollout();
        }
        let retry = self.retry.take().filter(|_| state.review.is_some() && state.analyst.is_none());
        self.retry = retry.and_then(|retry| judge(retry, state, effects));
        let wants_rolls = state.analyst.is_some() && shown.needs_dice();
        self.rolls.take_if(|job| !wants_rolls || job.node != shown.node);
        if wants_rolls && self.rolls.is_none() {
            let id = effects.analyse(AnalysisTask::Rolls(shown.position));
            self.rolls = Some(RollsJob { id, node: shown.node, table: None });
        }
    }
}

/// Judges the turn just played. Going anywhere else ends the retry.
fn judge(Retry { from, attempt }: Retry, state: &State, effects: &mut Effects) -> Option<Retry> {
    let node = state.shown().node;
    if state.tree[node].parent != Some(from) {
        return (node == from).then_some(Retry { from, attempt: None });
    }
    let task = || AnalysisTask::Judge(state.tree.game(from), state.tree[node].played);
    let fresh = || (node, effects.analyse(task()), None);
    Some(Retry { from, attempt: Some(attempt.filter(|old| old.0 == node).unwrap_or_else(fresh)) })
}
