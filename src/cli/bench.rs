//! `chaturaji bench`.

use std::io;
use std::process::ExitCode;

use crate::host::native::Native;

pub fn run() -> ExitCode {
    match crate::bench::report(&Native, &mut io::stdout()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
