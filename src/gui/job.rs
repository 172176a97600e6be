//! Work that the board hands to its host, and the news that comes back.

use super::advice::MOST_LINES;
use crate::analysis::{
    Effort, Examination, Judge, Review, Reviewer, Rollout, RolloutSettings, Scrutiny, Threat,
    roll_out, threats,
};
use crate::eval::Model;
use crate::game::{Dice, Game, History, Position, Roll, Turn};
use crate::parallel::{PerThread, Pool};
use crate::protocol::{Go, Reply};
use crate::search::{Line, OnePly, Stop};

/// The places for engines: one for each seat, one for hints and one for analysis.
pub const POSTS: [&str; 6] = ["Red", "Blue", "Yellow", "Green", "hint", "analysis"];
/// The table of rolls is made at each of these in turn.
const ROLL_DEPTHS: [u32; 3] = [2, 5, 7];

/// For each turn of a rollout. Without dice a playout searches, and so takes longer.
pub fn rollout_games(position: &Position) -> u32 {
    if position.rules().has_dice() { 1000 } else { 100 }
}

/// Never given twice, so that news can never reach the wrong position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct JobId(pub u64);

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
    /// A review with no turns yet.
    Begun(Box<Review>),
    Examined(Box<Examination>),
    Threats(Vec<Threat>),
    Rollout(Rollout),
    Rolls(RollTable),
}

/// The best turn for each roll of the rules, in their order.
pub struct RollTable {
    pub depth: u32,
    pub is_last: bool,
    pub lines: Vec<Line>,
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

/// Turns for the judge.
#[derive(Clone, Debug, PartialEq)]
pub struct Cases {
    pub game: Game,
    /// Those of the turns, counted from 1.
    pub numbers: Vec<usize>,
    pub scrutiny: Scrutiny,
    /// Whether [`News::Begun`] is to come first.
    pub begins_review: bool,
}

impl Cases {
    pub fn last_turn(game: Game, scrutiny: Scrutiny) -> Self {
        Self { numbers: vec![game.turns().len()], game, scrutiny, begins_review: false }
    }

    /// `None` if it is stopped.
    pub fn run(
        &self,
        reviewer: &Reviewer<'_>,
        stop: Stop,
        send: &(dyn Fn(News) + Sync),
    ) -> Option<()> {
        if self.begins_review {
            send(News::Begun(Box::new(reviewer.begin(&self.game, stop)?)));
        }
        reviewer.examine(&self.game, &self.numbers, stop, &|it| send(News::Examined(Box::new(it))))
    }
}

pub enum AnalysisTask {
    Judge(Cases),
    Threats(Position),
    /// With too few turns `advised`, the best of those `allowed` are searched for first.
    RollOut {
        game: Game,
        roll: Roll,
        allowed: Vec<Turn>,
        advised: Vec<Turn>,
        played: Option<Turn>,
    },
    Rolls(Position),
}

impl AnalysisTask {
    #[cfg(feature = "web")]
    pub fn variant(&self) -> crate::game::Variant {
        match self {
            Self::Judge(Cases { game, .. }) | Self::RollOut { game, .. } => game.start().variant(),
            Self::Rolls(position) | Self::Threats(position) => position.variant(),
        }
    }

    /// `None` if it is stopped.
    pub fn run(
        self,
        model: &Model,
        pool: &Pool,
        stop: Stop,
        send: &(dyn Fn(News) + Sync),
    ) -> Option<()> {
        match self {
            Self::Judge(cases) => {
                cases.run(&Reviewer::new(model, cases.scrutiny, pool), stop, send)?
            }
            Self::Threats(position) => {
                send(News::Threats(threats(&mut OnePly::new(model), &position)));
            }
            Self::RollOut { game, roll, allowed, mut advised, played } => {
                let (position, history) = (game.position(), game.history());
                if advised.len() < MOST_LINES {
                    let among: Vec<_> =
                        allowed.into_iter().filter(|&turn| turn != Turn::RESIGN).collect();
                    let lines = Judge::new(model, Scrutiny::Utmost(Effort::Quick)).top_lines(
                        (position, history),
                        roll,
                        &among,
                        MOST_LINES,
                        stop,
                    )?;
                    advised.extend(lines.iter().map(|line| line.turns[0]));
                }
                let mut turns = Vec::new();
                for turn in played.into_iter().chain(advised) {
                    turns.extend(
                        turns
                            .iter()
                            .all(|&known| position.after(known) != position.after(turn))
                            .then_some(turn),
                    );
                }
                let settings = RolloutSettings {
                    model: model.clone(),
                    games: rollout_games(position),
                    horizon: None,
                    seed: 1,
                };
                let progress = &mut |so_far: &Rollout| send(News::Rollout(so_far.clone()));
                roll_out(position, history, &turns, &settings, pool, stop, progress);
            }
            Self::Rolls(position) => {
                let (rolls, history) = (position.rules().rolls, History::default());
                // A judge keeps the endings that it has solved.
                let judges = PerThread::new(pool, || Judge::new(model, Scrutiny::Depth(1)));
                for (depth, left) in ROLL_DEPTHS.into_iter().zip((0..ROLL_DEPTHS.len()).rev()) {
                    let best = |index: usize| {
                        let mut judge = judges.get();
                        judge.set_scrutiny(Scrutiny::Depth(depth));
                        judge.top_lines((&position, &history), rolls[index].0, &[], 1, stop)?.pop()
                    };
                    send(News::Rolls(RollTable {
                        depth,
                        is_last: left == 0,
                        lines: pool.map(rolls.len(), best)?,
                    }));
                }
            }
        }
        Some(())
    }
}
