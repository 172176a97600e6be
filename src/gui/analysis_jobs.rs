//! What analysis has besides its engine: rollouts, the best turn for every roll, the figures of the turn that
//! was played, and the threats.

use super::cursor::Cursor;
use super::inquiry::Inquiry;
use super::job::{AnalysisTask, Cases, Effects, JobId, News, RollTable, rollout_games};
use super::refusal::ActionError;
use super::state::State;
use super::tree::NodeId;
use crate::analysis::{Effort, Rollout, Scrutiny, Threat};
use crate::game::{Played, Turn};

/// Its result stays until it is closed, and is shown whenever its cursor is.
pub struct RolloutJob {
    /// `None` once it has been stopped, or is done.
    pub id: Option<JobId>,
    cursor: Cursor,
    pub rollout: Option<Rollout>,
}

/// Work on the position of a node.
pub struct NodeJob<T> {
    id: JobId,
    node: NodeId,
    pub found: Option<T>,
}

#[derive(Default)]
pub struct AnalysisJobs {
    pub rollout: Option<RolloutJob>,
    pub rolls: Option<NodeJob<RollTable>>,
    pub played: Inquiry,
    pub wants_threats: bool,
    pub threats: Option<NodeJob<Vec<Threat>>>,
}

/// Leaves a job for the `wanted` node, or none.
fn keep_to<T>(job: &mut Option<NodeJob<T>>, wanted: Option<NodeId>, start: impl FnOnce() -> JobId) {
    if job.as_ref().map(|job| job.node) != wanted {
        *job = wanted.map(|node| NodeJob { id: start(), node, found: None });
    }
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
        let rollout = self.rollout.as_ref().and_then(|job| job.id);
        let rolls = self.rolls.as_ref().map(|job| job.id);
        let threats = self.threats.as_ref().map(|job| job.id);
        [rollout, rolls, threats, self.played.id()].into_iter().flatten()
    }

    /// The news must be of one of its jobs.
    pub fn hear(&mut self, id: JobId, news: News) {
        self.played.hear(id, &news);
        match (news, &mut self.rollout, &mut self.rolls, &mut self.threats) {
            (News::Rollout(so_far), Some(job), ..) => {
                job.id.take_if(|_| so_far.games == rollout_games(&job.cursor.position));
                job.rollout = Some(so_far);
            }
            (News::Rolls(table), _, Some(job), _) => job.found = Some(table),
            (News::Threats(threats), .., Some(job)) => job.found = Some(threats),
            _ => {}
        }
    }

    /// Drops the work that no longer fits the state, and begins what does. `is_judged` says that the review has
    /// the figures of the played turn.
    pub fn follow(&mut self, state: &State, is_judged: bool, effects: &mut Effects) {
        let shown = state.shown();
        if self.rollout_at(state).is_none() {
            self.stop_rollout();
        }
        let node = Some(shown.node).filter(|_| state.analyst.is_some() && !shown.is_over());
        keep_to(&mut self.rolls, node.filter(|_| shown.needs_dice()), || {
            effects.analyse(AnalysisTask::Rolls(shown.position))
        });
        keep_to(&mut self.threats, node.filter(|_| self.wants_threats), || {
            effects.analyse(AnalysisTask::Threats(shown.position))
        });
        let played = || {
            let mut game = state.tree.game(node.filter(|_| !is_judged && !shown.needs_dice())?);
            game.play(Played { dice: shown.dice, turn: state.played_here()? }).ok()?;
            Some(Cases::last_turn(game, Scrutiny::Adaptive(Effort::Standard)))
        };
        self.played.follow(played(), effects);
    }
}
