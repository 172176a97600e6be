//! The lines to and from an engine's process, in bounded time and memory.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, never, select_biased};

use super::failure::printable;
use super::process::Process;
use super::{EngineSpec, Fault};
use crate::host::signal::Signal;
use crate::protocol::LineReader;

/// How long an answer may take when no clock is running, unless [`Hooks`] says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(20);
/// A line of 1 MiB, with room for what the reader buffers beyond it.
const MOST_LINE_BYTES: usize = (1 << 20) + (64 << 10);
/// When this many batches of lines wait, the engine waits too.
const MOST_BATCHES: usize = 8;
/// A longer line on stderr is passed on in pieces.
const STDERR_LINE_BYTES: u64 = 64 << 10;
const STDERR_TAIL_BYTES: usize = 4096;
const STDERR_TAIL_LINES: usize = 10;
/// How long a process that is ending may take to go.
const GRACE: Duration = Duration::from_secs(1);

/// A stream of the engine's process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
}

impl Stream {
    /// What stands before its lines in a log.
    pub fn mark(self) -> char {
        ['>', '<', '!'][self as usize]
    }
}

/// Is shown every line, from more than one thread.
pub type Tap = Arc<dyn Fn(Stream, &str) + Send + Sync>;

/// How the owner of an engine watches and limits it.
#[derive(Clone)]
pub struct Hooks {
    pub tap: Option<Tap>,
    /// Once raised, every wait for the engine ends at once with [`Fault::Aborted`].
    pub abort: Signal,
    /// How long an answer may take when no clock is running.
    pub patience: Duration,
}

impl Default for Hooks {
    fn default() -> Self {
        Self { tap: None, abort: Signal::default(), patience: PATIENCE }
    }
}

/// Lines that arrived together, and when.
type Batch = (Instant, VecDeque<String>);

pub(super) enum LinkEvent {
    Line(Instant, String),
    Deadline,
    Stop,
}

pub(super) struct Link {
    process: Process,
    stdin: Box<dyn Write + Send>,
    batches: Receiver<Result<Batch, Fault>>,
    batch: Batch,
    stderr_tail: Receiver<Vec<u8>>,
    pub hooks: Hooks,
}

impl Link {
    pub fn open(spec: &EngineSpec, hooks: Hooks) -> io::Result<Self> {
        let (process, pipes) = Process::spawn(spec.to_command()?)?;
        let (batch_sender, batches) = bounded(MOST_BATCHES);
        let (tail_sender, stderr_tail) = bounded(1);
        let stderr_tap = hooks.tap.clone();
        thread::Builder::new().spawn(move || read_stdout(pipes.stdout, &batch_sender))?;
        thread::Builder::new().spawn(move || tail_sender.send(drain(pipes.stderr, stderr_tap)))?;
        let batch = (Instant::now(), VecDeque::new());
        Ok(Self { process, stdin: pipes.stdin, batches, batch, stderr_tail, hooks })
    }

    /// Sends whole lines, and tells when.
    pub fn send(&mut self, lines: &str) -> Result<Instant, Fault> {
        if let Some(tap) = &self.hooks.tap {
            lines.lines().for_each(|line| tap(Stream::Stdin, line));
        }
        let (start, mut rest) = (Instant::now(), lines.as_bytes());
        loop {
            let now = Instant::now();
            match self.stdin.write(rest).map_err(|cause| cause.kind()) {
                Ok(length) if length == rest.len() => return Ok(now),
                Ok(length @ 1..) => rest = &rest[length..],
                Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    if self.hooks.abort.is_raised() {
                        return Err(Fault::Aborted);
                    }
                    if now - start > self.hooks.patience {
                        return Err(Fault::Deaf);
                    }
                    thread::sleep(Duration::from_millis(5));
                }
                _ => return Err(Fault::Exited(self.process.wait(GRACE))),
            }
        }
    }

    /// Waits for the next line. One that arrived in time counts, however late this is called.
    pub fn next(
        &mut self,
        deadline: Option<Instant>,
        stop: Option<&Signal>,
    ) -> Result<LinkEvent, Fault> {
        loop {
            let (arrived, lines) = &mut self.batch;
            if !lines.is_empty() && deadline.is_some_and(|deadline| *arrived > deadline) {
                return Ok(LinkEvent::Deadline);
            }
            if let Some(line) = lines.pop_front() {
                self.hooks.tap.iter().for_each(|tap| tap(Stream::Stdout, &line));
                return Ok(LinkEvent::Line(*arrived, line));
            }
            let left = deadline.map_or(Duration::MAX, |deadline| deadline - Instant::now());
            let no_stop = never();
            select_biased! {
                recv(self.hooks.abort.receiver) -> _ => return Err(Fault::Aborted),
                recv(stop.map_or(&no_stop, |stop| &stop.receiver)) -> _ => return Ok(LinkEvent::Stop),
                recv(self.batches) -> batch => {
                    self.batch = batch.map_err(|_| Fault::Exited(self.process.wait(GRACE)))??;
                }
                default(left) => return Ok(LinkEvent::Deadline),
            }
        }
    }

    pub fn close_stdin(&mut self) {
        self.stdin = Box::new(io::sink());
    }

    pub fn wait_for_exit(&mut self, patience: Duration) -> Option<ExitStatus> {
        self.process.wait(patience)
    }

    /// Ends the process, and gives its last lines on stderr.
    pub fn kill(&mut self) -> Vec<String> {
        self.process.kill();
        let tail = self.stderr_tail.recv_timeout(GRACE).unwrap_or_default();
        let tail = String::from_utf8_lossy(&tail);
        let lines: Vec<_> = tail.lines().filter(|line| !line.trim().is_empty()).collect();
        let first = lines.len().saturating_sub(STDERR_TAIL_LINES);
        lines[first..].iter().copied().map(printable).collect()
    }
}

impl Drop for Link {
    /// Lets the engine end by itself, since it may have files to write.
    fn drop(&mut self) {
        self.hooks.patience = GRACE;
        if self.process.wait(Duration::ZERO).is_none() && self.send("quit\n").is_ok() {
            self.close_stdin();
            self.process.wait(if self.hooks.abort.is_raised() { GRACE / 10 } else { GRACE });
        }
    }
}

/// A source that ends when its allowance of bytes is used up.
struct Rationed<'a, R>(R, &'a Cell<usize>);

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, allowance) = self;
        let length = if allowance.get() == 0 { 0 } else { source.read(buffer)? };
        allowance.set(allowance.get().saturating_sub(length));
        Ok(length)
    }
}

fn read_stdout(stdout: impl Read, batches: &Sender<Result<Batch, Fault>>) {
    let allowance = Cell::new(MOST_LINE_BYTES);
    let mut reader = LineReader::new(Rationed(stdout, &allowance));
    loop {
        let (first, arrived) = (reader.next(), Instant::now());
        if allowance.replace(MOST_LINE_BYTES) == 0 {
            batches.send(Err(Fault::EndlessLine)).ok();
            return;
        }
        let Some(first) = first else { return };
        let lines = std::iter::once(first).chain(std::iter::from_fn(|| reader.next_buffered()));
        let lines = lines.map(|line| line.unwrap_or_else(|bad| bad.head().to_owned()));
        if batches.send(Ok((arrived, lines.collect()))).is_err() {
            return;
        }
    }
}

/// Reads stderr to its end, so that the engine never blocks on it, and gives the tail.
fn drain(stderr: impl Read, tap: Option<Tap>) -> Vec<u8> {
    let (mut stderr, mut tail, mut line) = (BufReader::new(stderr), Vec::new(), Vec::new());
    while let Ok(1..) = stderr.by_ref().take(STDERR_LINE_BYTES).read_until(b'\n', &mut line) {
        if let Some(tap) = &tap {
            String::from_utf8_lossy(&line).lines().for_each(|line| tap(Stream::Stderr, line));
        }
        tail.append(&mut line);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    tail
}
