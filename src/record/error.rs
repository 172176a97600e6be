//! What can be wrong with a record, and where.

use std::io;

use super::limits::{MOST_COMMENT_BYTES, MOST_GAME_BYTES, MOST_TAG_BYTES, MOST_TAGS};
use crate::game::IllegalTurn;
use crate::notation::{FenError, Quoted, SiteError, TurnError, UnknownName};

#[derive(Debug, thiserror::Error)]
#[error("{file}, line {line}, game {game}: {flaw}")]
pub struct RecordError {
    pub file: String,
    /// From 1, like `game`.
    pub line: u64,
    pub game: u64,
    pub flaw: Flaw,
}

/// Bytes that are not text.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {flaw}")]
pub struct TextError {
    pub line: u64,
    pub flaw: Flaw,
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("the text is not valid UTF-8 or UTF-16; save the file as UTF-8")]
    Encoding,
    #[error(
        "the text has zero bytes, as UTF-16 without a byte-order mark has; save the file as UTF-8"
    )]
    Nul,
    #[error("no game ends within {} MiB, so the rest of the file is not read", MOST_GAME_BYTES >> 20)]
    Endless,
    #[error("{0} is not a whole tag; expected one such as [Red \"Name\"]")]
    NotATag(Quoted),
    #[error("the value of the tag {0} is longer than {MOST_TAG_BYTES} bytes")]
    LongTag(Quoted),
    #[error("the game has more than {MOST_TAGS} tags")]
    ManyTags,
    #[error("the tag {0} is given twice")]
    RepeatedTag(Quoted),
    #[error("the tag {name} is {value}; expected {expected}")]
    TagValue { name: &'static str, value: Quoted, expected: &'static str },
    #[error("the tag {name} is {value}, but the game gives '{played}'")]
    Disagrees { name: &'static str, value: Quoted, played: String },
    #[error("the comment that starts here has no closing }}")]
    OpenComment,
    #[error("the comments of the game are longer than {} MiB", MOST_COMMENT_BYTES >> 20)]
    LongComments,
    #[error("the tag {0} is refused: {1}")]
    Fen(&'static str, FenError),
    #[error("this is another game of chess.com: {0}; expected its Chaturaji")]
    OtherGame(String),
    #[error("the side line that starts here has no closing )")]
    OpenSideLine,
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error("{0} is illegal: {1}")]
    Illegal(Quoted, IllegalTurn),
    #[error("{0} follows a roll that has no turn; expected a turn, or 0000 for a pass")]
    UnplayedRoll(Quoted),
}

/// A flaw with its line.
pub(super) type Located = (u64, Flaw);
