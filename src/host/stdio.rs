//! The engine on stdin and stdout, with a thread that reads and one that searches.
//!
//! ```text
//! stdin ─▶ reader ══▶ controller ══▶ search thread
//! stdout ◀──────────── controller ◀══ progress, result
//! ```

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{iter, thread};

use crossbeam_channel::{Receiver, Sender, after, bounded, never, select_biased, unbounded};

use super::native::Native;
use crate::engine::{Controller, Exit, HEARTBEAT, Intake, Job, Next, NumberedInput};
use crate::protocol::LineReader;

/// The reader pauses while more than this many bytes wait.
const MOST_WAITING: usize = 8 << 20;
/// Room is handed back in lots of this many bytes, so that the reader is not woken for each line.
const ROOM_LOT: usize = 64 << 10;
/// A search whose output is not being read waits, once it is this many events ahead.
const MOST_EVENTS: usize = 16;
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// Why the engine cannot go on.
#[derive(Debug, thiserror::Error)]
enum StdioError {
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("the search thread has failed")]
    SearchFailed,
}

/// Speaks the protocol until the input ends or the output closes.
pub fn run() -> ExitCode {
    match serve(io::stdout().lock()) {
        Ok(Exit::Clean) => ExitCode::SUCCESS,
        Ok(Exit::Refused) => ExitCode::FAILURE,
        Err(StdioError::Output(cause)) if is_hang_up(&cause) => {
            log::info!("the output was closed");
            ExitCode::SUCCESS
        }
        Err(error) => {
            writeln!(io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

fn is_hang_up(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset)
}

fn serve(mut sink: impl Write) -> Result<Exit, StdioError> {
    let intake = Intake::default();
    let mut controller = Controller::new(&Native, &intake);
    let ((batch_sender, mut batches), (room, room_receiver)) = (unbounded(), unbounded());
    let ((jobs, orders), (reports, events)) = (bounded::<Job>(1), bounded(MOST_EVENTS));
    // The reader is never joined: it may be waiting for input that will not come.
    let reader = move || read(io::stdin().lock(), intake, &batch_sender, &room_receiver);
    let search = move || orders.iter().for_each(|job| job.run(&|event| drop(reports.send(event))));
    let named = |name: &str| thread::Builder::new().name(name.to_owned());
    named("reader").spawn(reader).map_err(StdioError::Thread)?;
    named("search").stack_size(SEARCH_STACK_BYTES).spawn(search).map_err(StdioError::Thread)?;
    loop {
        let next = controller.advance();
        sink.write_all(controller.take_output().as_bytes()).map_err(StdioError::Output)?;
        // A reader that has finished needs no room.
        controller.take_freed_bytes(ROOM_LOT).map(|bytes| room.send(bytes));
        match next {
            Next::Advance => {}
            Next::Run(job) => jobs.send(job).map_err(|_| StdioError::SearchFailed)?,
            Next::Exit(exit) => return Ok(exit),
            Next::Wait => select_biased! {
                recv(events) -> event => controller.hear(event.map_err(|_| StdioError::SearchFailed)?),
                recv(batches) -> batch => {
                    let batch = batch.unwrap_or_else(|_| {
                        batches = never();
                        vec![NumberedInput::END]
                    });
                    batch.into_iter().for_each(|line| controller.receive(line));
                }
                recv(if controller.is_holding() { after(HEARTBEAT) } else { never() }) -> _ => controller.beat(),
            },
        }
    }
}

/// Hands over the lines of `source`, up to a `quit` or the end.
fn read(
    source: impl Read,
    mut intake: Intake,
    batches: &Sender<Vec<NumberedInput>>,
    room: &Receiver<usize>,
) -> Option<()> {
    let (mut lines, mut waiting_bytes) = (LineReader::new(source), 0);
    let (started, mut paused) = (Instant::now(), Duration::ZERO);
    loop {
        // Lines that arrived together are handed over together, which wakes the engine once.
        let arrived = iter::once(lines.next()?).chain(iter::from_fn(|| lines.next_buffered()));
        let (now, mut batch) = (started.elapsed().saturating_sub(paused), Vec::new());
        for line in arrived.filter_map(|line| intake.enter(line, now)) {
            let is_last = line.is_last();
            waiting_bytes += line.cost();
            batch.push(line);
            if is_last {
                return batches.send(batch).ok();
            }
        }
        batches.send(batch).ok()?;
        waiting_bytes -= room.try_iter().sum::<usize>();
        let pause = Instant::now();
        while waiting_bytes > MOST_WAITING {
            waiting_bytes -= room.recv().ok()?;
        }
        paused += pause.elapsed();
    }
}
