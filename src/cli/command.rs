//! The command line: which subcommand runs.

use std::process::ExitCode;

#[cfg(feature = "tools")]
use clap::CommandFactory;
use clap::{Parser, Subcommand};

#[cfg(feature = "tools")]
use super::terminal::conclude;

/// An engine for Chaturaji, the four-player Indian chess with dice.
///
/// With no subcommand it speaks a UCI-style protocol on stdin and stdout; type `help` there.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  \
    printf 'position startpos\\nroll 3 5\\ngo movetime 200\\n' | chaturaji"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Play and analyse in a browser
    #[cfg(feature = "board")]
    Board(super::board::BoardArgs),
    /// Find the best turns of each position in a list
    #[cfg(feature = "tools")]
    #[command(alias = "analyze")]
    Analyse(super::analyse::AnalyseArgs),
    /// Play engines against each other
    #[cfg(feature = "tools")]
    Match(Box<super::referee::MatchArgs>),
    /// Give the result of a match from its game records
    #[cfg(feature = "tools")]
    Report(super::referee::ReportArgs),
    /// Test any engine against the protocol and the rules
    #[cfg(feature = "tools")]
    CheckEngine(super::referee::CheckArgs),
    /// Find where games were won and lost, and how much was the dice
    #[cfg(feature = "tools")]
    Review(super::review::ReviewArgs),
    /// Play the best turns of a position out many times
    #[cfg(feature = "tools")]
    Rollout(super::rollout::RolloutArgs),
    /// Print games, or their last positions, in our formats or in those of chess.com
    #[cfg(feature = "tools")]
    Convert(super::convert::ConvertArgs),
    /// Time the evaluation and the search on a fixed set of positions
    #[command(after_help = "Example:\n  chaturaji bench | tail -n 1")]
    Bench,
    #[cfg(feature = "tools")]
    Selfplay(super::selfplay::SelfplayArgs),
    #[cfg(feature = "tools")]
    Train(super::train::TrainArgs),
    /// Print the script that makes a shell complete this program's commands
    #[cfg(feature = "tools")]
    #[command(after_help = "Example:\n  source <(chaturaji completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[cfg(feature = "tools")]
    #[command(after_help = "Example:\n  chaturaji man | man -l -")]
    Man,
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let arguments = std::env::args_os();
    #[cfg(feature = "tools")]
    let arguments = super::referee::with_long_flags(arguments);
    match Cli::parse_from(arguments).command {
        #[cfg(feature = "tools")]
        Some(Tool::Match(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Report(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::CheckEngine(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Review(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Rollout(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Convert(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Analyse(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Completions { shell }) => {
            conclude(super::manual::completions(Cli::command(), shell))
        }
        #[cfg(feature = "tools")]
        Some(Tool::Man) => conclude(super::manual::man(Cli::command())),
        Some(Tool::Bench) => super::bench::run(),
        #[cfg(feature = "tools")]
        Some(Tool::Selfplay(args)) => conclude(args.run()),
        #[cfg(feature = "tools")]
        Some(Tool::Train(args)) => conclude(args.run()),
        None => crate::host::stdio::run(),
        #[cfg(feature = "board")]
        Some(Tool::Board(args)) => conclude(args.run()),
    }
}
