//! Expectiminimax for four seats.
//!
//! [`Searcher`] deepens one turn at a time (`root`). Below the root, `selfish` carries a forecast
//! for all four seats, `paranoid` one number between alpha and beta, and `explore` takes the mean of
//! many lines. All list turns through `survey`. The search prints nothing; it reports through a callback.

mod control;
mod explore;
mod fork;
mod glance;
mod limits;
mod memory;
mod paranoid;
mod root;
mod searcher;
mod selfish;
mod settings;
mod shortlist;
mod skill;
mod survey;
mod table;
mod tree;
mod tuning;

#[cfg(test)]
mod tests;

use std::time::Duration;

pub use glance::{Choice, Glance};
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use searcher::{MAX_THREADS, ResourceError, Searcher};
pub use settings::{FULL_SKILL, Objective, Opponents, Settings};

use crate::eval::Forecast;
use crate::game::Turn;

/// One of the best turns, and how the game is expected to end after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The turn; without dice, the expected replies follow it.
    pub turns: Vec<Turn>,
    pub forecast: Forecast,
}

/// What is known once a depth has been searched.
#[derive(Clone, Debug)]
pub struct Report {
    pub depth: u32,
    /// The longest line looked at, in turns.
    pub seldepth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Thousandths of the table that this search has filled.
    pub hashfull: u32,
    /// Best first, and never empty.
    pub lines: Vec<Line>,
}

pub enum Progress<'a> {
    Iteration(&'a Report),
    /// Sent once a second.
    Alive {
        nodes: u64,
        elapsed: Duration,
    },
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The turn to play. Below full skill it need not be the first line's.
    pub best: Turn,
    /// The last report that was sent.
    pub report: Report,
}
