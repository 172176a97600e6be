//! The review of a line, the judgement of a turn that is tried again, rollouts, and the best turn for
//! every roll.

use super::cursor::Cursor;
use super::job::{AnalysisTask, Effects, JobId, News, ROLLOUT_GAMES, RollTable};
use super::refusal::ActionError;
use super::state::State;
use super::tree::NodeId;
use crate::analysis::{Judgement, Review, Rollout};
use crate::game::Turn;

pub struct ReviewJob {
    pub id: JobId,
    /// From the root. The line may have gone on since.
    pub line: Vec<NodeId>,
    pub turns_done: usize,
    pub review: Option<Review>,
}

/// A turn that is tried again in analysis, with the engine's advice held back.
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
    /// Reviews the line that is shown.
    pub fn start_review(
        &mut self,
        state: &State,
        effects: &mut Effects,
    ) -> Result<(), ActionError> {
        let line = state.line();
        let [_, .., end] = line[..] else { return Err(ActionError::NothingTo("review yet")) };
        let id = effects.analyse(AnalysisTask::Review(state.tree.game(end)));
        self.review = Some(ReviewJob { id, line, turns_done: 0, review: None });
        Ok(())
    }

    /// The node of the reviewed line after so many turns, and the end of that line.
    pub fn reviewed(&self, ply: usize) -> Result<[NodeId; 2], ActionError> {
        let line = self.review.as_ref().map_or(&[][..], |job| &job.line);
        line.get(ply).zip(line.last()).map(|(&node, &end)| [node, end]).ok_or(ActionError::Stale)
    }

    /// Rolls out the advised turns, and the one that the line has here with these dice.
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
        let (game, allowed) = (state.tree.game(cursor.node).tail(), cursor.completions());
        let played = next.filter(|turn| allowed.contains(turn));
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

    pub fn hear(&mut self, id: JobId, news: News) {
        if !self.ids().any(|wanted| wanted == id) {
            return;
        }
        let attempt = self.retry.as_mut().and_then(|retry| retry.attempt.as_mut());
        match (news, &mut self.review, attempt, &mut self.rollout, &mut self.rolls) {
            (News::TurnsReviewed(done), Some(job), ..) => job.turns_done = done.max(job.turns_done),
            (News::Review(review), Some(job), ..) => job.review = Some(review),
            (News::Judgement(found), _, Some(attempt), ..) => attempt.2 = Some(found),
            (News::Rollout(so_far), .., Some(job), _) => {
                job.id.take_if(|_| so_far.games == ROLLOUT_GAMES);
                job.rollout = Some(so_far);
            }
            (News::Rolls(table), .., Some(job)) => job.table = Some(table),
            (News::Fault(fault), ..) => *self = Self { fault: Some(fault), ..Self::default() },
            _ => {}
        }
    }

    /// Whether the engine's analysis must keep out of the way.
    pub fn replaces_analysis(&self, state: &State) -> bool {
        self.retry.is_some() || self.rollout_at(state).is_some()
    }

    /// Drops the work that no longer fits the state, and begins what does.
    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        let (tree, shown) = (&state.tree, state.shown());
        self.review.take_if(|job| !job.line.last().is_some_and(|&end| tree.contains(end)));
        if self.rollout_at(state).is_none() {
            self.stop_rollout();
        }
        let retry = self.retry.take().filter(|_| state.analyst.is_some());
        self.retry = retry.and_then(|retry| judge(retry, state, effects));
        let wants_rolls = state.analyst.is_some() && shown.needs_dice() && self.retry.is_none();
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
