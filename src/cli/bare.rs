//! The command line of a build without the feature `tools`, which has no argument parser.

use std::process::ExitCode;

const USAGE: &str = "Usage: chaturaji [bench | --version | --help]

With no argument it speaks a UCI-style protocol on stdin and stdout; type `help` there.
`bench` times the engine. The other subcommands need the feature `tools`.";

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    super::logging::start();
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    match Vec::from_iter(arguments.iter().map(|argument| argument.to_str()))[..] {
        [] => return crate::host::stdio::run(),
        [Some("bench")] => return super::bench::run(),
        [Some("--version" | "-V")] => println!("chaturaji {}", env!("CARGO_PKG_VERSION")),
        [Some("--help" | "-h" | "help")] => println!("{USAGE}"),
        _ => {
            eprintln!("error: this build does not take the arguments {arguments:?}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
