//! Expectiminimax for four seats.
//!
//! [`Searcher`] lists the turns of the `root`, and hands them to one of four algorithms. `rollouts`, for
//! dice, and `mcts`, without, take the mean of many lines. `maxn` and `paranoid` look a fixed number of
//! turns ahead, under `deepening`. Before that, `endings` asks the solver what it knows. The search prints nothing; it reports to a [`Monitor`].

mod candidates;
mod context;
mod control;
mod deepening;
mod endings;
mod limits;
mod maxn;
mod mcts;
mod movepick;
mod one_ply;
mod paranoid;
mod report;
mod rollouts;
mod root;
mod searcher;
mod settings;
mod skill;
mod transposition;
mod tuning;

#[cfg(test)]
mod tests;

pub use control::{Monitor, Stop};
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use one_ply::{Choice, OnePly};
pub use report::{Line, Progress, Report, SearchResult};
pub use searcher::{MAX_THREADS, NoMemory, Searcher};
pub use settings::{FULL_SKILL, Opponents, Settings};

pub use crate::eval::Objective;
