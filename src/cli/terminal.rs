//! Where results and messages go. A closed terminal or pipe is no reason to end the work.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::Error;
use crate::host::files::FileError;
use crate::host::output::Draft;
use crate::notation::is_override;
use crate::record::Reader;

/// A file that is no record at all has an error in every few bytes.
pub const MOST_ERRORS_SHOWN: u64 = 100;

/// A text with an escape for each character that would act on a terminal. The names of files and the words
/// of engines may hold any.
fn harmless(text: impl Display) -> String {
    let acts = |it: char| it.is_control() && !matches!(it, '\n' | '\t') || is_override(it);
    let mut safe = String::new();
    for character in text.to_string().chars() {
        match acts(character) {
            true => safe.extend(character.escape_unicode()),
            false => safe.push(character),
        }
    }
    safe
}

/// Prints a result, and says whether anyone still reads it.
pub fn show(text: impl Display) -> Result<bool, Error> {
    match io::stdout().write_all(harmless(text).as_bytes()) {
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
    writeln!(io::stderr(), "{}", harmless(line)).ok();
}

/// Prints what in the game last read was left out, or may have been meant another way.
pub fn warn_of(reader: &Reader<'_>) {
    reader.warnings().iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// An output of work that `is_cut_short` may be new, and never takes the place of an older one.
pub fn unless_partial(draft: Option<Draft>, is_cut_short: bool) -> Option<Draft> {
    match draft.as_ref().and_then(Draft::replaces).filter(|_| is_cut_short) {
        Some(path) => {
            tell(format_args!("{} stays as it was.", path.display()));
            None
        }
        None => draft,
    }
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
