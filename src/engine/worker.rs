//! The search thread.

use std::io;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::perft::Perft;
use super::stops::Stops;
use super::think::Think;
use crate::wire::{Info, Reply};

/// A long job says this often that it is alive, and so finds out when nobody listens.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// A search whose output is not being read waits, once it is this many events ahead.
const MOST_EVENTS: usize = 16;
const STACK_BYTES: usize = 8 << 20;

pub enum Job {
    Think(Box<Think>),
    Perft(Box<Perft>),
}

impl Job {
    pub fn is_infinite(&self) -> bool {
        matches!(self, Self::Think(think) if think.infinite)
    }
}

pub enum Event {
    Progress(Vec<Reply>),
    /// Every job ends with exactly one.
    Done {
        last: Reply,
        nodes: u64,
    },
}

/// What a job has of the controller.
pub struct Link {
    number: u64,
    stops: Stops,
    events: Sender<Event>,
}

impl Link {
    pub fn is_stopped(&self) -> bool {
        self.stops.is_stopped(self.number)
    }

    pub fn report(&self, replies: Vec<Reply>) {
        self.send(Event::Progress(replies));
    }

    fn send(&self, event: Event) {
        if self.events.send(event).is_err() {
            self.stops.stop_through(self.number);
        }
    }
}

/// The controller's ends of the channels to the search thread, which ends when they are dropped.
pub struct Worker {
    pub jobs: Sender<(u64, Job)>,
    pub events: Receiver<Event>,
}

impl Worker {
    pub fn spawn(stops: Stops) -> io::Result<Self> {
        let ((jobs, orders), (reports, events)) = (bounded(1), bounded(MOST_EVENTS));
        let thread = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        thread.spawn(move || {
            for (number, job) in orders {
                let link = Link { number, stops: stops.clone(), events: reports.clone() };
                link.send(match job {
                    Job::Think(think) => think.run(&link),
                    Job::Perft(perft) => perft.run(&link),
                });
            }
        })?;
        Ok(Self { jobs, events })
    }
}

pub fn heartbeat(nodes: u64, elapsed: Duration) -> Reply {
    let time = Some(elapsed.as_millis() as u64);
    Reply::Info(Info { nodes: Some(nodes), time, ..Info::default() })
}
