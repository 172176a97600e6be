//! The review of the game, the judgement of a turn that is tried again, and rollouts. Each is
//! dropped once it no longer fits the state.

use super::cursor::Cursor;
use super::job::{AnalysisTask, Effects, JobId, News, ROLLOUT_GAMES};
use super::refusal::ActionError;
use super::state::State;
use crate::analysis::{Judgement, Review, Rollout};
use crate::game::{Game, History, Played, Turn};

pub struct ReviewJob {
    id: JobId,
    /// The game as it stood; it may have gone on since.
    pub game: Game,
    pub turns_done: usize,
    pub review: Option<Review>,
}

/// A turn of the game that is tried again in analysis, with the engine's advice held back.
pub struct Retry {
    pub ply: usize,
    pub attempt: Option<(Played, JobId, Option<Judgement>)>,
}

pub struct RolloutJob {
    /// `None` once it has been stopped, or is done.
    pub id: Option<JobId>,
    pub rollout: Option<Rollout>,
}

#[derive(Default)]
pub struct AnalysisJobs {
    pub review: Option<ReviewJob>,
    pub retry: Option<Retry>,
    pub rollout: Option<RolloutJob>,
    /// Why the host could not do a job.
    pub fault: Option<String>,
}

impl AnalysisJobs {
    pub fn start_review(&mut self, game: &Game, effects: &mut Effects) -> Result<(), ActionError> {
        if game.turns().is_empty() {
            return Err(ActionError::NothingToReview);
        }
        let id = effects.analyse(AnalysisTask::Review(game.clone()));
        self.review = Some(ReviewJob { id, game: game.clone(), turns_done: 0, review: None });
        Ok(())
    }

    /// Rolls out the advised turns, and the one that was played here with these dice.
    pub fn start_rollout(
        &mut self,
        cursor: &Cursor,
        advised: Vec<Turn>,
        effects: &mut Effects,
    ) -> Result<(), ActionError> {
        let position = *cursor.position();
        let played = cursor.turns().get(cursor.ply()).filter(|played| played.dice == cursor.dice());
        let played = played.map(|it| it.turn).filter(|turn| cursor.completions().contains(turn));
        let mut turns = Vec::new();
        for turn in advised.into_iter().chain(played) {
            if turns.iter().all(|&known| position.after(known) != position.after(turn)) {
                turns.push(turn);
            }
        }
        if turns.is_empty() {
            return Err(ActionError::NothingToRollOut);
        }
        let id = Some(effects.analyse(AnalysisTask::RollOut(cursor.tail(), turns)));
        self.rollout = Some(RolloutJob { id, rollout: None });
        Ok(())
    }

    /// Stops a rollout that is running, and closes one that is not.
    pub fn end_rollout(&mut self) {
        self.rollout.take_if(|job| job.id.take().is_none());
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        let attempt = self.retry.as_ref().and_then(|retry| Some(retry.attempt?.1));
        let rollout = self.rollout.as_ref().and_then(|job| job.id);
        [self.review.as_ref().map(|job| job.id), attempt, rollout].into_iter().flatten()
    }

    pub fn hear(&mut self, id: JobId, news: News) {
        if !self.ids().any(|wanted| wanted == id) {
            return;
        }
        let attempt = self.retry.as_mut().and_then(|retry| retry.attempt.as_mut());
        match (news, &mut self.review, attempt, &mut self.rollout) {
            (News::TurnsReviewed(done), Some(job), ..) => job.turns_done = done.max(job.turns_done),
            (News::Review(review), Some(job), ..) => job.review = Some(review),
            (News::Judgement(found), _, Some(attempt), _) => attempt.2 = Some(found),
            (News::Rollout(so_far), .., Some(job)) => {
                job.id.take_if(|_| so_far.games == ROLLOUT_GAMES);
                job.rollout = Some(so_far);
            }
            (News::Fault(fault), ..) => *self = Self { fault: Some(fault), ..Self::default() },
            _ => {}
        }
    }

    /// Whether the engine's analysis must keep out of the way.
    pub fn replaces_analysis(&self) -> bool {
        self.retry.is_some() || self.rollout.is_some()
    }

    /// Follows a change of the state.
    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        let game = &state.game.record().game;
        self.review.take_if(|ReviewJob { game: reviewed, .. }| {
            reviewed.start() != game.start() || !game.turns().starts_with(reviewed.turns())
        });
        (self.rollout, self.fault) = (None, None);
        let cursor = state.analysis.as_ref().map(|analysis| &analysis.cursor);
        self.retry =
            self.retry.take().zip(cursor).and_then(|(it, cursor)| judge(it, cursor, effects));
    }
}

/// Judges the turn just played. Going anywhere else ends the retry.
fn judge(Retry { ply, attempt }: Retry, cursor: &Cursor, effects: &mut Effects) -> Option<Retry> {
    if cursor.ply().checked_sub(1) != Some(ply) {
        return (cursor.ply() == ply).then_some(Retry { ply, attempt: None });
    }
    let (position, played) = cursor.record().game.replay().nth(ply)?;
    let history =
        || History::of(cursor.record().game.replay().take(ply).map(|(earlier, _)| earlier));
    let fresh =
        || (played, effects.analyse(AnalysisTask::Judge(position, history(), played)), None);
    Some(Retry { ply, attempt: Some(attempt.filter(|old| old.0 == played).unwrap_or_else(fresh)) })
}
