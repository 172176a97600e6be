//! Why a subcommand of the referee did not do its work.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::output::tell;
use super::score::ScoreError;
use crate::arena::{Halt, OpeningsError};
use crate::client::SpecError;
use crate::notation::Quoted;
use crate::record::RecordError;
use crate::stats::SprtError;

/// A wrong call.
#[derive(Debug, thiserror::Error)]
pub enum Misuse {
    #[error("{0}: {1}")]
    Word(&'static str, SpecError),
    #[error("{0} needs {1}")]
    Missing(&'static str, &'static str),
    #[error("--sprt: {0}")]
    Sprt(#[from] SprtError),
    #[error("a match needs two engines or more, each as --engine cmd=PATH")]
    TooFewEngines,
    #[error("{0} is for two engines, not {1}")]
    NotTwoEngines(&'static str, usize),
    #[error("engine {0} has no limit; give tc=, st=, nodes= or depth=, as in --each tc=10+0.1")]
    NoLimit(usize),
    #[error("two engines are named {0}; tell them apart with name=")]
    SameName(Quoted),
    #[error("option.UCI_Variant cannot be set for one engine; use --variant")]
    VariantOption,
    #[error("{0} holds records, and is never overwritten; give another path")]
    WouldOverwrite(PathBuf),
    #[error("{0} has another use in this call, and is never overwritten; give another path")]
    NamedTwice(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Misuse(#[from] Misuse),
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0} exists, and is never overwritten; add --resume to go on, or give another path")]
    Exists(PathBuf),
    #[error("{0} is in use by another match")]
    Locked(PathBuf),
    #[error("{0} cannot be resumed, since it is not in UTF-8")]
    NotUtf8(PathBuf),
    #[error("{0}, line {1}: this game is not of this match: {2}")]
    Foreign(PathBuf, u64, super::plan::Mismatch),
    #[error("{0}, line {1}: {2}")]
    Score(PathBuf, u64, ScoreError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("a thread could not be started: {0}; lower --concurrency")]
    Thread(io::Error),
    #[error(
        "{0} could not be started: {1}; give the program, and then its arguments, each as a word"
    )]
    NoProgram(Quoted, io::Error),
    #[error("the files hold no finished game")]
    NoGames,
    #[error("the result leaves out what could not be read (errors: {0})")]
    BadGames(u64),
    #[error("the engine fails {0} of the checks that every engine must pass")]
    ChecksFailed(usize),
}

impl Error {
    /// Makes the error for a file operation on `path`.
    pub fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File(path.into(), cause)
    }
}

/// Reports any error, and gives the exit status.
pub fn conclude(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    tell(format_args!("error: {error}"));
    ExitCode::from(if matches!(error, Error::Misuse(_)) { 2 } else { 1 })
}
