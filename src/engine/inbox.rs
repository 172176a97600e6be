//! The lines that have been read and wait for their turn, in bounded memory.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvError, Sender, never, unbounded};

use super::stops::Stops;
use crate::wire::Line;

/// The reader pauses while more than this many bytes wait.
const MOST_WAITING: usize = 8 << 20;
/// What keeping a line costs beyond its text, in bytes.
const LINE_OVERHEAD: usize = 128;
/// Room is handed back in lots of this many bytes, so that the reader is not woken for each line.
const ROOM_LOT: usize = 64 << 10;

/// A line, of which those that bear on the order of things are told apart at once.
#[derive(Debug)]
pub enum Input {
    Line(Line),
    IsReady,
    Stop,
    Quit,
    End,
}

impl Input {
    fn cost(&self) -> usize {
        LINE_OVERHEAD
            + match self {
                Self::Line(Ok(text)) => text.len(),
                Self::Line(Err(bad)) => bad.head().len(),
                _ => 0,
            }
    }
}

pub struct Entry {
    pub number: u64,
    pub input: Input,
}

/// The reader's end. Dropping it ends the input.
pub struct Feed {
    batches: Sender<Vec<Entry>>,
    room: Receiver<usize>,
    stops: Stops,
    lines: u64,
    waiting_bytes: usize,
}

/// An `isready` that waits, with the number of the last `stop` before it.
struct Ping {
    number: u64,
    last_stop: u64,
}

/// The controller's end.
pub struct Inbox {
    pub(super) batches: Receiver<Vec<Entry>>,
    pub(super) stops: Stops,
    room: Sender<usize>,
    freed_bytes: usize,
    entries: VecDeque<Entry>,
    /// Kept apart, since they may overtake the other lines.
    pings: VecDeque<Ping>,
    last_stop: u64,
}

pub fn channel() -> (Feed, Inbox) {
    let ((batch_sender, batches), (room_sender, room)) = (unbounded(), unbounded());
    let stops = Stops::default();
    let feed =
        Feed { batches: batch_sender, room, stops: stops.clone(), lines: 0, waiting_bytes: 0 };
    let (entries, pings) = (VecDeque::new(), VecDeque::new());
    (
        feed,
        Inbox { batches, stops, room: room_sender, freed_bytes: 0, entries, pings, last_stop: 0 },
    )
}

impl Feed {
    /// Hands over lines that arrived together, and pauses if too many wait. Returns the length of
    /// the pause, or `None` once the engine is gone.
    pub fn send(&mut self, inputs: Vec<Input>) -> Option<Duration> {
        let batch = inputs.into_iter().map(|input| self.enter(input)).collect();
        self.batches.send(batch).ok()?;
        self.waiting_bytes -= self.room.try_iter().sum::<usize>();
        let pause = Instant::now();
        while self.waiting_bytes > MOST_WAITING {
            self.waiting_bytes -= self.room.recv().ok()?;
        }
        Some(pause.elapsed())
    }

    fn enter(&mut self, input: Input) -> Entry {
        self.lines += 1;
        self.waiting_bytes += input.cost();
        if matches!(input, Input::Stop | Input::Quit) {
            self.stops.stop_through(self.lines);
        }
        Entry { number: self.lines, input }
    }
}

impl Inbox {
    /// Takes in what came from `batches`.
    pub(super) fn accept(&mut self, batch: Result<Vec<Entry>, RecvError>) {
        let batch = batch.unwrap_or_else(|RecvError| {
            self.batches = never();
            vec![Entry { number: u64::MAX, input: Input::End }]
        });
        for entry in batch {
            let Entry { number, .. } = entry;
            match entry.input {
                Input::IsReady => self.pings.push_back(Ping { number, last_stop: self.last_stop }),
                Input::Stop => {
                    self.last_stop = number;
                    self.entries.push_back(entry);
                }
                _ => self.entries.push_back(entry),
            }
        }
    }

    /// The oldest line.
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let oldest = self.entries.front().map_or(u64::MAX, |entry| entry.number);
        self.pop_ping_if(|ping| ping.number < oldest).or_else(|| {
            let entry = self.entries.pop_front()?;
            Some(self.release(entry))
        })
    }

    /// Takes an `isready` that is not to wait for the search with this number. One that follows
    /// its `stop` does wait: that is brief, and then `readyok` vouches for the lines between.
    pub(super) fn overtake(&mut self, search: u64) -> bool {
        self.pop_ping_if(|ping| ping.last_stop < search).is_some()
    }

    fn pop_ping_if(&mut self, is_due: impl FnOnce(&Ping) -> bool) -> Option<Entry> {
        let number = self.pings.front().filter(|ping| is_due(ping))?.number;
        self.pings.pop_front();
        Some(self.release(Entry { number, input: Input::IsReady }))
    }

    fn release(&mut self, entry: Entry) -> Entry {
        self.freed_bytes += entry.input.cost();
        if self.freed_bytes >= ROOM_LOT {
            // A reader that has finished needs no room.
            self.room.send(std::mem::take(&mut self.freed_bytes)).ok();
        }
        entry
    }
}
