//! Why a subcommand did not do its work.

use std::io;
use std::path::PathBuf;

use super::learn::LearnError;
use crate::engine::Refusal;
use crate::eval::NetError;
use crate::game::{IllegalTurn, Turn, Variant};
use crate::host::client::SpecError;
use crate::host::files::FileError;
use crate::host::output::OutputError;
use crate::notation::{FenError, Quoted, SiteError, TurnError};
use crate::record::{ListError, RecordError};
use crate::referee::{Halt, OpeningsError, PgnoutError, ScoreError};
use crate::selfplay::format::{GamesError, Header};
use crate::stats::SprtError;
use crate::train::Schedule;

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
    #[error("-{0} is refused: {1}")]
    Foreign(&'static str, &'static str),
    #[error("the key {0} is refused: {1}")]
    ForeignKey(&'static str, &'static str),
    #[error("--seeds must be below the number of engines, {0}")]
    Seeds(usize),
    #[error("{0} needs a file or a folder of its own, and cannot take -")]
    Dash(&'static str),
    #[error("--option: {0}")]
    Option(#[from] Refusal),
    #[error("--option: {0} is set by its own flag")]
    OptionFlag(Quoted),
    #[error("--fen: {0}")]
    Fen(#[from] FenError),
    #[error("--roll: {0}")]
    Roll(#[from] TurnError),
    #[error("--try: {0}")]
    Try(TurnError),
    #[error("--try: {0}")]
    Site(SiteError),
    #[error("--try: {0} is illegal: {1}")]
    Illegal(Turn, IllegalTurn),
    #[error("turns can be compared only for known dice; add --roll, as in --roll 35")]
    NoRoll,
    #[error("a rollout compares at most {most} turns, not {count}")]
    ManyTrials { count: usize, most: usize },
    #[error("--game {0}: the file has only {1}")]
    NoSuchGame(u32, usize),
    #[error("--lopsided and --random add up to more than 100")]
    Starts,
    #[error("--only: this search does not read {0} in {1}; see --list")]
    UnreadParam(&'static str, Variant),
    #[error("--turn {0}: the game has only {1}")]
    NoSuchTurn(u32, usize),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Misuse(#[from] Misuse),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("a thread could not be started: {0}; lower --concurrency or --threads")]
    Thread(io::Error),
    #[error("interrupted; the result holds only what was finished")]
    Interrupted,
    #[error("interrupted before anything was finished")]
    InterruptedEarly,

    #[error(transparent)]
    Pgnout(#[from] PgnoutError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Halt(#[from] Halt),
    #[error("{0}, line {1}: {2}")]
    Score(PathBuf, u64, ScoreError),
    #[error("stdout was closed, so the match ended early")]
    Unread,
    #[error("the games name no player; give them the tags Red, Blue, Yellow and Green")]
    NoPlayers,
    #[error("the files hold no finished game")]
    NoFinishedGame,
    #[error("the result leaves out what could not be read (errors: {0})")]
    UnreadGames(u64),
    #[error(
        "{0} could not be started: {1}; give the program, and then its arguments, each as a word"
    )]
    NoProgram(Quoted, io::Error),
    #[error("the engine fails {0} of the checks that every engine must pass")]
    ChecksFailed(usize),

    #[error("{0} holds no game")]
    NoGames(String),
    #[error("{0} holds no position")]
    NoPositions(String),
    #[error("{0}, line {1}: {2}")]
    Listed(String, u64, ListError),
    #[error("{bad} of {all} lines could not be analysed")]
    BadLines { bad: u64, all: u64 },
    #[error(
        "--concurrency {concurrency} needs about {needed} open files, and the system allows only {allowed} more; \
         lower it, or first run: ulimit -n {}", .needed + 256
    )]
    FewFiles { concurrency: u16, needed: usize, allowed: usize },
    #[error("{0} is of the variant {1}, and chess.com has only modern")]
    NotModern(String, Variant),
    #[error(
        "nobody is called {0} in these games, of which there are {1}; the names are in the tags Red, Blue, Yellow and Green"
    )]
    NoSuchPlayer(Quoted, u64),
    #[error("{bad} of {all} games could not be read, and the review leaves them out")]
    BadGames { bad: u64, all: u64 },
    #[error("the game is over, so there is nothing to play out; in a record, choose a --turn")]
    GameOver,

    #[error(transparent)]
    Learn(#[from] LearnError),
    #[error("{0} cannot be gone on with: {1}; repeat that command, or give another path")]
    Tuning(PathBuf, String),
    #[error("the net {0} is refused: {1}")]
    Net(PathBuf, NetError),
    #[error("{0}: {1}")]
    Games(PathBuf, GamesError),
    #[error("{0} holds other games, played with {1}; repeat that, or give another path")]
    OtherGames(PathBuf, Header),
    #[error(
        "{0} and {1} hold the same games, or shards of them that overlap; leave one out, and give each file its own --seed"
    )]
    SameGames(PathBuf, PathBuf),
    #[error("{0} and {1} have a net each; train them in separate runs")]
    TwoFamilies(Variant, Variant),
    #[error("--from is a net for other rules than those of {0}; modern has a net of its own")]
    OtherFamily(Variant),
    #[error(
        "the net {0} has not learned {1}; give a net for that variant, or the variant of the net"
    )]
    NetLacks(PathBuf, Variant),
    #[error("the files hold too few games to learn from, since one of each block is held out")]
    FewGames,
    #[error("{0} holds a run on other games; repeat its --data, or choose a new folder")]
    OtherData(PathBuf),
    #[error(
        "{0} holds a run on more games than these files have; give the whole files, or choose a new folder"
    )]
    LessData(PathBuf),
    #[error(
        "the run in {0} has ended, and its files of games have changed since; to learn from them, choose a new folder"
    )]
    RunEnded(PathBuf),
    #[error("{0} is damaged; move it away, and start again with --from a copy of trained.net")]
    Checkpoint(PathBuf),
    #[error("{0} holds another run, with {1}; repeat that, or choose a new folder")]
    OtherRun(PathBuf, Schedule),
    #[error(
        "{0} holds a run that did not start from this net; repeat its --from, or choose a new folder"
    )]
    OtherOrigin(PathBuf),
    #[error("{0} exists, and has no checkpoint beside it; choose a new folder")]
    NoCheckpoint(PathBuf),
    #[error(
        "{0} is of a run that played its own games, which `learn` now does; give it to that as --from, with a new folder"
    )]
    OldRun(PathBuf),
    #[error("{0} holds a run of `learn`; go on with that, or choose a new folder")]
    LearnFolder(PathBuf),
    #[error(
        "{0} is not the result of this run, and is never overwritten; move it away, or choose a new folder"
    )]
    ForeignMatch(PathBuf),
    #[error(
        "the run in {0} is already finished, and its trained.net has since been moved or replaced; nothing was touched"
    )]
    NetReplaced(PathBuf),
    #[error("--from names the net that this run writes; copy it, or choose a new folder")]
    FromItself,
    #[error("training diverged, so try a lower learning rate; the new net is refused: {0}")]
    Diverged(NetError),
    #[error("interrupted; the work so far is saved, and the same command goes on from there")]
    Suspended,
    /// A result, which has been printed.
    #[error("the new net did not win its match")]
    NotStronger,

    #[error("cannot listen on port {0}: {1}")]
    Listen(u16, io::Error),
    #[error("the server cannot run: {0}")]
    Server(io::Error),
    #[error("this program cannot find its own file: {0}")]
    NoOwnPath(io::Error),
}

impl Error {
    /// Whether the work has ended only because nobody reads it any more.
    pub fn is_closed_stdout(&self) -> bool {
        matches!(self, Self::File(cause) | Self::Output(OutputError::File(cause)) if cause.is_closed_stdout())
    }

    /// The exit status: 2 for a wrong call, and 1 for a failure.
    pub fn status(&self) -> u8 {
        match self {
            Self::Output(OutputError::File(_)) => 1,
            Self::Misuse(_) | Self::Output(_) | Self::ForeignMatch(_) => 2,
            Self::Learn(
                LearnError::Foreign(..) | LearnError::NoVariant | LearnError::Recipe(..),
            ) => 2,
            _ => 1,
        }
    }
}
