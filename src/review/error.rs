//! Why a review or a rollout was not made.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::args::MOST_TRIALS;
use super::terminal::complain;
use crate::game::{IllegalTurn, Turn};
use crate::notation::{FenError, TurnError};
use crate::record::RecordError;

/// A wrong call.
#[derive(Debug, thiserror::Error)]
pub enum Misuse {
    #[error("{0} is the input, and is never overwritten; give another path")]
    OverInput(PathBuf),
    #[error("{0} holds records, and is never overwritten; give another path")]
    OverRecords(PathBuf),
    #[error("{0} is given for two outputs; give each its own path")]
    SharedOutput(PathBuf),
    #[error("--fen: {0}")]
    Fen(#[from] FenError),
    #[error("--roll: {0}")]
    Roll(#[from] TurnError),
    #[error("--try: {0} is illegal: {1}")]
    Illegal(Turn, IllegalTurn),
    #[error("turns can be compared only for known dice; add --roll, as in --roll 35")]
    NoRoll,
    #[error("a rollout compares at most {MOST_TRIALS} turns, not {0}")]
    ManyTrials(usize),
    #[error("--game {0}: the file has only {1}")]
    NoSuchGame(u32, usize),
    #[error("--turn {0}: the game has only {1}")]
    NoSuchTurn(u32, usize),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Misuse(#[from] Misuse),
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("{0} holds no game")]
    NoGames(PathBuf),
    #[error("{bad} of {all} games could not be read, and the review leaves them out")]
    BadGames { bad: u64, all: u64 },
    #[error("the game is over, so there is nothing to play out; in a record, choose a --turn")]
    GameOver,
    #[error("interrupted; the result holds only what was finished")]
    Interrupted,
}

impl Error {
    /// Makes the error for a file operation on `path`.
    pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File(path.into(), cause)
    }
}

/// Reports any error, and gives the exit status.
pub fn conclude(result: Result<(), Error>) -> ExitCode {
    result.map_or_else(
        |error| {
            complain(&error);
            ExitCode::from(1 + u8::from(matches!(error, Error::Misuse(_))))
        },
        |()| ExitCode::SUCCESS,
    )
}
