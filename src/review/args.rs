//! The flags of `review` and `rollout`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, value_parser};

use super::error::conclude;
use super::{rollout, run};
use crate::analysis::all_cores;
use crate::game::{Turn, Variant};
use crate::search::MAX_THREADS;

/// The most turns that one rollout compares.
pub const MOST_TRIALS: usize = 64;
/// Even without dice, where a depth costs least, a review beyond this would take hours.
const MOST_DEPTH: i64 = 30;

#[derive(Args)]
#[command(after_help = "Example:\n  chaturaji review game.pgn --html review.html")]
pub struct ReviewArgs {
    /// Game records
    pub(super) file: PathBuf,
    /// Also write the review as JSON
    #[arg(long, value_name = "PATH")]
    pub(super) json: Option<PathBuf>,
    /// Also write it as one page, with a chart and a diagram of each blunder
    #[arg(long, value_name = "PATH")]
    pub(super) html: Option<PathBuf>,
    /// Also write the records, with a comment on each turn
    #[arg(long, value_name = "PATH")]
    pub(super) pgnout: Option<PathBuf>,
    #[command(flatten)]
    pub(super) effort: Effort,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    chaturaji rollout --roll 35              the best first turns for a 3 and a 5\n  \
    chaturaji rollout game.pgn --turn 37     the 37th turn of a game, against the best ones\n  \
    chaturaji rollout --playouts 2000        what each seat is worth at the start")]
pub struct RolloutArgs {
    /// Game records to take the position from [default: the start, or --fen]
    #[arg(conflicts_with_all = ["fen", "variant"])]
    pub(super) file: Option<PathBuf>,
    /// Which game of FILE [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u32).range(1..))]
    pub(super) game: Option<u32>,
    /// Which turn of that game, as `review` numbers them [default: the next to be played]
    #[arg(long, value_name = "N", requires = "file", value_parser = value_parser!(u32).range(1..))]
    pub(super) turn: Option<u32>,
    /// The position, in quotes
    #[arg(long)]
    pub(super) fen: Option<String>,
    /// chaturaji, cubic or diceless [default: chaturaji]
    #[arg(long)]
    pub(super) variant: Option<Variant>,
    /// The dice, as in 35; with none known, the position is played out from before its throw
    #[arg(long, value_name = "DICE", value_parser = two_faces)]
    pub(super) roll: Option<String>,
    /// Play out the best N turns of a search [default: 4, or none with --try]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_TRIALS as i64))]
    pub(super) top: Option<u8>,
    /// Play out these turns
    #[arg(long = "try", value_name = "TURN", num_args = 1..)]
    pub(super) tries: Vec<Turn>,
    /// Games to play after each turn
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = value_parser!(u32).range(2..))]
    pub(super) playouts: u32,
    /// Cut each game off after N more turns, and take the forecast there [default: play to the end]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) horizon: Option<u32>,
    /// The seed of the dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) srand: u64,
    /// Also write the result as JSON
    #[arg(long, value_name = "PATH")]
    pub(super) json: Option<PathBuf>,
    #[command(flatten)]
    pub(super) effort: Effort,
}

#[derive(Args)]
pub(super) struct Effort {
    /// How many turns deep to search [default: 6, or 11 without dice]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_DEPTH))]
    pub depth: Option<u32>,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

/// The second word of `--roll 3 5` would be taken for a file.
fn two_faces(text: &str) -> Result<String, &'static str> {
    if text.len() < 2 { Err("expected both dice in one word, as in 35") } else { Ok(text.into()) }
}

impl Effort {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(all_cores, usize::from)
    }
}

impl ReviewArgs {
    pub fn run(&self) -> ExitCode {
        conclude(run::review(self))
    }
}

impl RolloutArgs {
    pub fn run(&self) -> ExitCode {
        conclude(rollout::run(self))
    }
}
