//! What can be wrong with a record, and where.

use std::{fmt, io};

use super::foreign::Foreign;
use super::limits::{
    MOST_COMMENT_BYTES, MOST_GAME_BYTES, MOST_SIDE_TURNS, MOST_TAG_BYTES, MOST_TAGS,
};
use crate::game::{Dice, Ending, IllegalTurn};
use crate::notation::{FenError, Quoted, SiteError, TurnError, UnknownName, counted};

#[derive(Debug, thiserror::Error)]
pub struct RecordError {
    pub file: String,
    /// From 1, like `game`.
    pub line: u64,
    pub game: u64,
    pub flaw: Flaw,
}

impl RecordError {
    /// Whether the file is of another kind, so that this is its only error.
    pub fn is_foreign(&self) -> bool {
        matches!(self.flaw, Flaw::Foreign(_))
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, game, flaw } = self;
        match self.is_foreign() {
            true => write!(f, "{file}: {flaw}"),
            false => write!(f, "{file}, line {line}, game {game}: {flaw}"),
        }
    }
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
    #[error(transparent)]
    Foreign(Foreign),
    #[error("a position stands above the turns; put it in a tag, as in [FEN \"…\"]")]
    PositionAsTitle,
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
    #[error(
        "the side line that starts here follows no turn; expected it after the turn that it replaces"
    )]
    StraySideLine,
    #[error("this ) closes no side line")]
    StrayParenthesis,
    #[error("the side lines of the game have more than {MOST_SIDE_TURNS} turns")]
    ManySideTurns,
    #[error("{0} follows no turn, and so marks none")]
    StrayMark(Quoted),
    #[error("{0} has a mark that is not known")]
    UnknownMark(Quoted),
    #[error("{0} is chess.com's word for {1}, which our rules do not find here")]
    SiteEnding(Quoted, &'static str),
    #[error("the roll {0} has no turn; expected one, or 0000 for a pass")]
    LoneRoll(Dice),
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

/// Text that has been left out, or read one way when it may have been meant another.
#[derive(Debug, thiserror::Error)]
#[error("{file}, line {line}, game {game}: {doubt}")]
pub struct Warning {
    pub file: String,
    pub line: u64,
    pub game: u64,
    pub doubt: Doubt,
}

#[derive(Debug, thiserror::Error)]
pub enum Doubt {
    #[error(
        "the comment that starts here runs over {0} to a later }}, so its own }} may be missing or escaped"
    )]
    RunawayComment(Quoted),
    #[error("{0} is no turn of the game, since ; and % make the rest of the line a comment")]
    TurnInComment(Quoted),
    #[error("{0}. is taken for the number of a round; dice are written as in {0}:a2a3")]
    DiceAsNumber(Dice),
    #[error("{0} is taken to go on with the game above; if it starts another, end that one with *")]
    Joined(Quoted),
    #[error("{0}, so the mark is left out")]
    Mark(Flaw),
    #[error("the game is over after {}, by {ending}, so {left} left out", counted(*.turns, "turn"))]
    AfterEnd { turns: usize, ending: Ending, left: LeftOut },
    #[error("the game is kept up to turn {turns}, and {left} left out: {cause}")]
    Unread { turns: usize, cause: Flaw, left: LeftOut },
    #[error(
        "the moves have the dots of PGN4, and are read as modern; for the game with dice, write [Variant \"chaturaji\"]"
    )]
    TakenAsModern,
    #[error(
        "the moves have the dots of PGN4, and are read as the game with dice; for that of chess.com, write [Variant \"modern\"]"
    )]
    TakenWithDice,
}

/// The first word that is left out, and how many follow it. `Display` adds the verb.
#[derive(Debug)]
pub struct LeftOut(pub Quoted, pub u64);

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(first, 0) => write!(f, "{first} is"),
            Self(first, more) => write!(f, "{first} and {} after it are", counted(*more, "word")),
        }
    }
}

/// A flaw with its line.
pub(super) type Located = (u64, Flaw);
