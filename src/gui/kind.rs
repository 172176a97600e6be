//! What a game is, and what a turn on the board does to it.

use serde::{Deserialize, Serialize};

/// The tag of PGN that says how a game came about, and the two values that the board gives it.
pub const MODE_TAG: &str = "Mode";
pub const OVER_THE_BOARD: &str = "OTB";
pub const STUDY: &str = "study";

/// The action that opens a game sets this. It is saved with the game, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    /// It is played on this board.
    Play,
    /// It was played elsewhere, and is entered or loaded.
    Record,
    /// A position, and lines from it.
    Study,
}

/// What a turn that a person makes on the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// It is a turn of the game. Only in this mode does the board throw dice and let engines move.
    Playing,
    /// At the end of the main line it goes on with the record. Elsewhere it is a side line.
    Entering,
    /// It is a side line.
    Exploring,
}
