//! The command line: which subcommand runs.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play and analyse in a browser
    #[cfg(feature = "board")]
    Board(crate::board::Args),
    /// Play engines against each other
    #[cfg(feature = "tools")]
    Match(Box<crate::referee::MatchArgs>),
    /// Give the result of a match from its game records
    #[cfg(feature = "tools")]
    Report(crate::referee::ReportArgs),
    /// Test any engine against the protocol
    #[cfg(feature = "tools")]
    CheckEngine(crate::referee::CheckArgs),
    /// Find where games were won and lost, and how much was the dice
    #[cfg(feature = "tools")]
    Review(crate::review::ReviewArgs),
    /// Play the best turns of a position out many times
    #[cfg(feature = "tools")]
    Rollout(crate::review::RolloutArgs),
    /// Time the evaluation and the search on a fixed set of positions
    #[command(after_help = "Example:\n  chaturaji bench | tail -n 1")]
    Bench,
    #[cfg(feature = "tools")]
    Train(crate::train::Args),
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let arguments = std::env::args_os();
    #[cfg(feature = "tools")]
    let arguments = crate::referee::with_long_flags(arguments);
    match Cli::parse_from(arguments).command {
        #[cfg(feature = "tools")]
        Some(Command::Match(args)) => args.run(),
        #[cfg(feature = "tools")]
        Some(Command::Report(args)) => args.run(),
        #[cfg(feature = "tools")]
        Some(Command::CheckEngine(args)) => args.run(),
        #[cfg(feature = "tools")]
        Some(Command::Review(args)) => args.run(),
        #[cfg(feature = "tools")]
        Some(Command::Rollout(args)) => args.run(),
        Some(Command::Bench) => crate::bench::run(),
        #[cfg(feature = "tools")]
        Some(Command::Train(args)) => crate::train::run(&args),
        None => crate::serve::run(),
        #[cfg(feature = "board")]
        Some(Command::Board(args)) => crate::board::run(&args),
    }
}
