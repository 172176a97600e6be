//! Expectiminimax for four seats.
//!
//! [`Searcher`] deepens one turn at a time (`root`). Below the root, `maxn` carries a forecast for
//! all four seats, `paranoid` one number between alpha and beta, and `mcts` takes the mean of many
//! lines. The search prints nothing; it reports to a [`Monitor`].

mod candidates;
mod context;
mod control;
mod limits;
mod maxn;
mod mcts;
mod movepick;
mod one_ply;
mod paranoid;
mod report;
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
pub use settings::{FULL_SKILL, Objective, Opponents, Settings};
