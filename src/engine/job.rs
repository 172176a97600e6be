//! Long work, which the host runs where it likes.

use std::time::Duration;

use super::link::{JobEvent, JobLink};
use super::perft::Perft;
use super::stops::Stops;
use super::think::Think;
use crate::platform::Platform;

pub enum Work {
    Think(Box<Think>),
    Perft(Box<Perft>),
}

pub struct Job {
    pub(super) work: Work,
    /// The number of its line, and when its time began.
    pub(super) number: u64,
    pub(super) started: Duration,
    pub(super) stops: Stops,
    pub(super) platform: &'static dyn Platform,
}

impl Job {
    /// Runs to its limit, or until it is stopped. Its events are for `Controller::hear`.
    pub fn run(self, send: &(dyn Fn(JobEvent) + Sync)) {
        let elapsed = &|| self.platform.now().saturating_sub(self.started);
        let link = JobLink { elapsed, is_stopped: &|| self.stops.is_stopped(self.number), send };
        send(match &self.work {
            Work::Think(think) => think.run(&link),
            Work::Perft(perft) => perft.run(&link),
        });
    }
}
