//! The engine on stdin and stdout.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

mod reader;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use crate::engine::{self, Exit, Halt};

/// Speaks the protocol until the input ends or the output closes.
pub fn run() -> ExitCode {
    let (feed, inbox) = engine::channel();
    // The reader is never joined: it may be waiting for input that will not come.
    let reader = thread::Builder::new().name("reader".to_owned());
    let started = reader.spawn(|| reader::read(io::stdin().lock(), feed)).map_err(Halt::Thread);
    match started.and_then(|_| engine::run(inbox, io::stdout().lock())) {
        Ok(Exit::Clean) => ExitCode::SUCCESS,
        Ok(Exit::Refused) => ExitCode::FAILURE,
        Err(Halt::Output(cause)) if is_hang_up(&cause) => {
            log::info!("the output was closed");
            ExitCode::SUCCESS
        }
        Err(halt) => {
            writeln!(io::stderr(), "error: {halt}").ok();
            ExitCode::FAILURE
        }
    }
}

fn is_hang_up(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset)
}
