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
    #[cfg(feature = "board")]
    Board(crate::board::Args),
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    match Cli::parse().command {
        None => crate::serve::run(),
        #[cfg(feature = "board")]
        Some(Command::Board(args)) => crate::board::run(&args),
    }
}
