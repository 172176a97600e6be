//! Why an action is refused.

use super::store::StoreError;
use crate::game::IllegalTurn;
use crate::notation::{FenError, Quoted, TurnError, UnknownName};
use crate::record::{Flaw, MOST_COMMENT_BYTES, MOST_SIDE_TURNS, RecordError};

pub const MOST_COMMENT_CHARACTERS: usize = 4000;

#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error("The game has changed meanwhile, perhaps in another tab, so that was not done.")]
    Stale,
    #[error("No person is to move here.")]
    NotAPersonsTurn,
    #[error("Set the dice first.")]
    NoDice,
    #[error("That can be done only in analysis.")]
    NotAnalysing,
    #[error("There is nothing to {0}.")]
    NothingTo(&'static str),
    #[error("No engine moves in a record or a study. Use Play from here.")]
    NotPlayedHere,
    #[error("Only a game of modern has a PGN4.")]
    NotModern,
    #[error("A game has at most {MOST_SIDE_TURNS} turns in side lines. Delete some first.")]
    ManySideTurns,
    #[error("A comment has at most {MOST_COMMENT_CHARACTERS} characters.")]
    LongComment,
    #[error("The comments of a game have at most {} MiB in all.", MOST_COMMENT_BYTES >> 20)]
    LongComments,
    #[error("This game is not saved, and would be lost: {0}.")]
    NotSaved(String),
    #[error("{0} is more than dice and turns. Load a whole record under Games.")]
    NotOnlyTurns(Quoted),
    #[error("That was not entered: {0}.")]
    Typed(Flaw),
    #[error("This turn has a move already. End it or take that back, and then type the pass.")]
    HalfMade,
    #[error("The turns that wait for this one follow it, so type it alone.")]
    TurnsWait,
    #[error("That turn has been deleted since it was reviewed.")]
    Deleted,
    #[error("No puzzle is due.")]
    NoPuzzle,
    #[error("{0} is not one move.")]
    NotAMove(Quoted),
    #[error("That is not legal: {0}.")]
    Illegal(#[from] IllegalTurn),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("The position is refused: {0}.")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(
        "That is a list of positions. Paste one of them, or give the list to chaturaji analyse."
    )]
    ManyPositions,
    #[error("There is no game {wanted}; the text holds {found}.")]
    NoSuchGame { wanted: usize, found: usize },
    #[error("No engine called {0} was given on the command line.")]
    NoSuchEngine(Quoted),
    #[error("The engine {0} has no level {1}.")]
    NoSuchLevel(Quoted, u8),
    #[error("An engine's time for a turn must be {} to {} ms, not {pace}.", .allowed.start(), .allowed.end())]
    Pace { pace: u64, allowed: std::ops::RangeInclusive<u64> },
    #[error("That game cannot be opened: {0}.")]
    Store(#[from] StoreError),
}

impl ActionError {
    /// The status of HTTP by which the page tells it from others.
    pub fn status(&self) -> u16 {
        match self {
            Self::NotModern => 404,
            Self::Stale => 409,
            Self::NotSaved(_) => 507,
            _ => 422,
        }
    }
}
