//! The command line: which subcommand runs.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    #[command(alias = "analyze")]
    Analyse(super::analyse::AnalyseArgs),
    /// Play engines against each other
    Match(Box<super::referee::MatchArgs>),
    /// Give the result of a match from its game records
    Report(super::referee::ReportArgs),
    /// Test any engine against the protocol and the rules
    CheckEngine(super::referee::CheckArgs),
    /// Find where games were won and lost, and how much was the dice
    Review(super::review::ReviewArgs),
    /// Play the best turns of a position out many times
    Rollout(super::rollout::RolloutArgs),
    /// Print games, or their last positions, in our formats or in those of chess.com
    Convert(super::convert::ConvertArgs),
    /// Time the evaluation and the search on a fixed set of positions
    #[command(after_help = "Example:\n  chaturaji bench | tail -n 1")]
    Bench,
    Learn(super::learn::LearnArgs),
    Tune(Box<super::tune::TuneArgs>),
    Selfplay(super::selfplay::SelfplayArgs),
    Train(super::train::TrainArgs),
    /// Print the script that makes a shell complete this program's commands
    #[command(after_help = "Example:\n  source <(chaturaji completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  chaturaji man | man -l -")]
    Man,
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    super::logging::start();
    let arguments = super::referee::with_long_flags(std::env::args_os());
    match Cli::parse_from(arguments).command {
        Some(Tool::Match(args)) => conclude(args.run()),
        Some(Tool::Report(args)) => conclude(args.run()),
        Some(Tool::CheckEngine(args)) => conclude(args.run()),
        Some(Tool::Review(args)) => conclude(args.run()),
        Some(Tool::Rollout(args)) => conclude(args.run()),
        Some(Tool::Convert(args)) => conclude(args.run()),
        Some(Tool::Analyse(args)) => conclude(args.run()),
        Some(Tool::Completions { shell }) => {
            conclude(super::manual::completions(Cli::command(), shell))
        }
        Some(Tool::Man) => conclude(super::manual::man(Cli::command())),
        Some(Tool::Bench) => super::bench::run(),
        Some(Tool::Learn(args)) => conclude(args.run()),
        Some(Tool::Tune(args)) => conclude(args.run()),
        Some(Tool::Selfplay(args)) => conclude(args.run()),
        Some(Tool::Train(args)) => conclude(args.run()),
        None => match crate::host::files::check_input("-".as_ref()) {
            Ok(()) => crate::host::stdio::run(),
            Err(cause) => conclude(Err(cause.into())),
        },
        #[cfg(feature = "board")]
        Some(Tool::Board(args)) => conclude(args.run()),
    }
}
