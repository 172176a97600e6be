//! What a search tells its caller.

use std::time::Duration;

use crate::eval::Forecast;
use crate::game::Turn;

/// One of the best turns, and how the game is expected to end after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The turn; without dice, the expected replies follow it.
    pub turns: Vec<Turn>,
    pub forecast: Forecast,
    /// Whether the forecast is that of perfect play, and no estimate.
    pub is_exact: bool,
}

/// What is known once a depth has been searched, or as much of it as there was time for.
#[derive(Clone, Debug, Default)]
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
pub struct SearchResult {
    /// The turn to play. Below full skill it need not be the first line's.
    pub best: Turn,
    /// The last report that was sent.
    pub report: Report,
    /// Every turn of the root, the best first, with the mover's score as far as it was searched.
    pub scores: Vec<(Turn, f32)>,
}
