//! The library's one error.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::{fmt, io};

use crate::notation::Quoted;
use crate::selfplay::format::GamesError;
use crate::{engine, eval, game, notation, record};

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
    #[error("{0} cannot be read: {1}")]
    File(String, io::Error),
    #[error("{0} cannot be used as a net: {1}")]
    Net(String, eval::NetError),
    #[error("{0} cannot be read: {1}")]
    Games(String, GamesError),
    #[error("{what} is {given}; expected 1 to {most}")]
    Count { what: &'static str, given: usize, most: usize },
    #[error("{given} {what} were given; expected {expected}")]
    Length { what: &'static str, given: usize, expected: usize },
    #[error("{0} threads cannot be started: {1}")]
    Threads(usize, io::Error),
    #[error("{0} is not a reward; expected lead or place")]
    Reward(Quoted),
    #[error("{0} is not an action; expected 0 to {1}")]
    NotAnAction(i64, usize),
    #[error("action {0}, which is {1}, is illegal: {2}")]
    IllegalAction(usize, game::Turn, game::IllegalTurn),
    #[error("action {0} resigns, and is legal only where that claims the win")]
    NoClaim(usize),
    #[error("game {0} of the batch: {1}")]
    InBatch(usize, Error),
    #[error("the net has no policy for {0}")]
    NoPolicy(game::Variant),
    #[error("only a game of modern ends by repetition")]
    NoRepetition,
}

/// A file as a message names it.
pub fn named(path: &Path) -> String {
    String::from_iter(notation::one_line(&format!("'{}'", path.display())))
}

/// Refuses a count that is not from 1 to `most`.
pub fn check_count(what: &'static str, given: usize, most: usize) -> Result<(), Error> {
    (1..=most)
        .contains(&given)
        .then_some(())
        .ok_or_else(|| error(Cause::Count { what, given, most }))
}

pub fn check_length(what: &'static str, given: usize, expected: usize) -> Result<(), Error> {
    (given == expected).then_some(()).ok_or_else(|| error(Cause::Length { what, given, expected }))
}

pub fn error(cause: impl Into<Cause>) -> Error {
    Error(AssertUnwindSafe(Box::new(cause.into())))
}
