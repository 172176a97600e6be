//! Work that the board hands to its host, and the news that comes back.

use crate::analysis::{Critic, Judgement, Review, Reviewer, Rollout, RolloutSettings, roll_out};
use crate::game::{Dice, Game, History, Played, Position, Turn};
use crate::parallel::Pool;
use crate::protocol::{Go, Reply};
use crate::search::Stop;

/// The places for engines: one for each seat, one for hints and one for analysis.
pub const POSTS: [&str; 6] = ["Red", "Blue", "Yellow", "Green", "hint", "analysis"];
/// For each turn of a rollout.
pub const ROLLOUT_GAMES: u32 = 1000;

/// Never given twice, so that news can never reach the wrong position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct JobId(u64);

pub enum Effect {
    /// Puts a question to the engine at one of the [`POSTS`], and starts it first if need be.
    Ask { job: JobId, post: usize, role: Role, task: Box<Task> },
    /// Ends the engine at a post.
    Dismiss { post: usize },
    /// Calls [`AnalysisTask::run`].
    Analyse { job: JobId, task: Box<AnalysisTask> },
    /// The job's news is no longer wanted.
    Cancel(JobId),
}

pub enum News {
    Reply(Reply),
    /// An engine's turn, which the host has checked to be legal.
    Answer(Turn),
    /// What went wrong, as a sentence for the person.
    Fault(String),
    TurnsReviewed(usize),
    Review(Review),
    Judgement(Judgement),
    Rollout(Rollout),
}

/// The effects of one update.
#[derive(Default)]
pub struct Effects {
    pub list: Vec<Effect>,
    last_job: u64,
}

impl Effects {
    pub fn start(&mut self, effect: impl FnOnce(JobId) -> Effect) -> JobId {
        self.last_job += 1;
        self.list.push(effect(JobId(self.last_job)));
        JobId(self.last_job)
    }

    pub fn analyse(&mut self, task: AnalysisTask) -> JobId {
        self.start(|job| Effect::Analyse { job, task: Box::new(task) })
    }
}

/// An engine with its options. A change of it takes a new process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub engine: String,
    pub level: Option<u8>,
    /// How many turns it should report, if it can.
    pub lines: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// Changes with the game, so that the engine is told of a new one.
    pub game: u64,
    pub tail: Game,
    pub dice: Option<Dice>,
    pub go: Go,
}

pub enum AnalysisTask {
    Review(Game),
    Judge(Position, History, Played),
    RollOut(Game, Vec<Turn>),
}

impl AnalysisTask {
    pub fn run(self, pool: &Pool, stop: Stop, send: &(dyn Fn(News) + Sync)) {
        let last = match self {
            Self::Review(game) => {
                let progress = |done| send(News::TurnsReviewed(done));
                Reviewer::new(None, pool).review(&game, stop, &progress).map(News::Review)
            }
            Self::Judge(position, history, played) => {
                Critic::new(None).judge(&position, &history, played, stop).map(News::Judgement)
            }
            Self::RollOut(game, turns) => {
                let settings = RolloutSettings { games: ROLLOUT_GAMES, horizon: None, seed: 1 };
                let progress = &mut |so_far: &Rollout| send(News::Rollout(so_far.clone()));
                roll_out(game.position(), game.history(), &turns, &settings, pool, stop, progress);
                None
            }
        };
        last.into_iter().for_each(send);
    }
}
