//! The library's one error.

use std::fmt;
use std::panic::AssertUnwindSafe;

use crate::notation::Quoted;
use crate::{engine, game, notation, record};

/// A refused input. Its message names the cause.
#[derive(Debug)]
pub struct Error(AssertUnwindSafe<Box<Cause>>);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Fen(#[from] notation::FenError),
    #[error(transparent)]
    Turn(#[from] notation::TurnError),
    #[error(transparent)]
    Dice(#[from] game::DiceError),
    #[error("{0} is illegal: {1}")]
    Illegal(game::Turn, game::IllegalTurn),
    #[error("{0} is played with dice, and none were given")]
    NoDice(game::Variant),
    #[error(transparent)]
    Name(#[from] notation::UnknownName),
    #[error(transparent)]
    Option(#[from] engine::Refusal),
    #[error(transparent)]
    Record(#[from] record::RecordError),
    #[error("the text holds {0} games; expected one")]
    NotOneGame(usize),
    #[error("{0} cannot be set as a tag: {1}")]
    Tag(Quoted, &'static str),
    #[error("the comment is refused: {0}")]
    Comment(record::Flaw),
    #[error("the game is over")]
    GameOver,
}

pub fn error(cause: impl Into<Cause>) -> Error {
    Error(AssertUnwindSafe(Box::new(cause.into())))
}
