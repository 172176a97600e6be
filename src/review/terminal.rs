//! The person at the terminal: results, errors, the progress bar and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::error::Error;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only sets [`interrupted`], so that outputs can be finished. A second one
/// ends the program, which may be stuck on a pipe.
pub fn catch_interrupts() {
    let handler = || {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(1);
        }
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::warn!("Ctrl-C will leave the outputs unfinished: {error}");
    }
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// A bar on stderr, if that is a terminal. It leaves no trace.
pub fn progress_bar(unit: &str) -> ProgressBar {
    let template = format!("{{msg}} {{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Prints a result, and says whether anyone still reads it.
pub fn show(text: &str) -> Result<bool, Error> {
    match io::stdout().write_all(text.as_bytes()) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(cause) => Err(Error::at("stdout")(cause)),
    }
}

pub fn complain(error: &impl Display) {
    writeln!(io::stderr(), "error: {error}").ok();
}
