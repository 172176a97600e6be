//! The fields of a saved game, in the present format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::findings::StoredFindings;
use crate::analysis::Effort;
use crate::game::{IllegalTurn, Played};
use crate::gui::kind::GameKind;
use crate::gui::library::Progress;
use crate::gui::seating::Player;
use crate::notation::{TurnError, UnknownName};
use crate::record::{Reader, Record, RecordError};

pub const FORMAT: u32 = 3;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it is in format {0}, and this release reads formats 1 to {FORMAT}")]
    Format(u32),
    #[error("it holds no record")]
    Empty,
    #[error("its analysis starts from another position than its game")]
    OtherStart,
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Move(#[from] TurnError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Illegal(#[from] IllegalTurn),
}

/// A line is written as its turns from the start, with a space between them.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub format: u32,
    pub kind: GameKind,
    pub players: [Player; 4],
    pub pace: u64,
    /// The whole tree.
    pub record: String,
    /// The first move of a turn that is half made.
    pub first: Option<String>,
    pub entering: bool,
    /// The turns that wait for a correction to be finished.
    pub waiting: Vec<StoredRun>,
    /// The line that the record's result is about, if that is no longer the main line.
    pub ending: Option<StoredEnd>,
    /// The dice of turns that were undone, by the number of turns before them.
    pub throws: BTreeMap<usize, String>,
    pub place: Option<StoredPlace>,
    pub review: Option<StoredReview>,
    pub tutor: bool,
    /// At the puzzles, by the numbers of their turns.
    pub progress: BTreeMap<usize, Progress>,
}

/// The turns of a line, but for the first `after`.
#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    pub line: String,
    pub after: usize,
}

#[derive(Serialize, Deserialize)]
pub struct StoredEnd {
    pub line: String,
    /// Its seat and its cause.
    pub forfeit: Option<(String, String)>,
}

/// Where the person is, outside play.
#[derive(Serialize, Deserialize)]
pub struct StoredPlace {
    /// The one that analyses.
    pub engine: Option<String>,
    /// The line that is shown, and how many of its turns come before the cursor.
    pub line: String,
    pub ply: usize,
    pub dice: Option<String>,
    pub first: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredReview {
    pub closed: bool,
    pub effort: Effort,
    /// The first class of each turn that has since got another.
    pub corrections: BTreeMap<usize, Option<String>>,
    pub line: String,
    pub findings: Option<StoredFindings>,
}

pub fn read_record(text: &str) -> Result<Record, FormatError> {
    Ok(Reader::new(text.as_bytes(), "its record").next().ok_or(FormatError::Empty)??)
}

pub fn line_text(turns: &[Played]) -> String {
    Vec::from_iter(turns.iter().map(Played::to_string)).join(" ")
}
