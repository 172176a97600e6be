//! Where results and messages go. A closed terminal or pipe is no reason to end the work.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::Error;
use crate::host::files::FileError;
use crate::record::Reader;

/// A file that is no record at all has an error in every few bytes.
pub const MOST_ERRORS_SHOWN: u64 = 100;

/// Prints a result, and says whether anyone still reads it.
pub fn show(text: impl Display) -> Result<bool, Error> {
    match io::stdout().write_all(text.to_string().as_bytes()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(FileError::at("stdout")(cause).into()),
    }
}

/// Prints a line of a result.
pub fn say(line: impl Display) -> Result<(), Error> {
    show(format_args!("{line}\n")).map(drop)
}

/// Prints a warning or an error.
pub fn tell(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Prints what in the game last read may have been meant another way.
pub fn warn_of(reader: &Reader<'_>) {
    reader.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// A bar on stderr, if that is a terminal. It leaves no trace.
pub fn progress_bar(template: &str, done: u64, all: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(all).with_style(style).with_position(done);
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}

/// Reports any error, and gives the exit status.
pub fn conclude(result: Result<(), Error>) -> ExitCode {
    let Some(error) = result.err().filter(|error| !error.is_closed_stdout()) else {
        return ExitCode::SUCCESS;
    };
    if !matches!(error, Error::NotStronger) {
        tell(format_args!("error: {error}"));
    }
    error.status().into()
}
