//! Why an action is refused.

use super::store::StoreError;
use crate::game::IllegalTurn;
use crate::notation::{FenError, Quoted, TurnError, UnknownName};
use crate::record::RecordError;

#[derive(Debug, thiserror::Error)]
pub enum ActionError {
    #[error("The game has changed meanwhile, perhaps in another tab, so that was not played.")]
    Stale,
    #[error("No person is to move here.")]
    NotAPersonsTurn,
    #[error("Set the dice first.")]
    NoDice,
    #[error("That can be done only in analysis.")]
    NotAnalysing,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("The game has no turns to review. For turns made in analysis, first Play from here.")]
    NothingToReview,
    #[error("There are no turns to roll out yet.")]
    NothingToRollOut,
    #[error("{0} is not one move.")]
    NotAMove(Quoted),
    #[error("That is not legal: {0}.")]
    Illegal(#[from] IllegalTurn),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("The start position is refused: {0}.")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Record(#[from] RecordError),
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
