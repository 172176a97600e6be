//! The state that all threads of one search share: its counters, and whether to go on.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::Duration;

use super::Progress;

/// The search was cut off, so the value asked for is not known.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// Says whether to give up. It is asked often, and from several threads.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The caller's side of a search.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// The time since the turn began.
    pub elapsed: &'a (dyn Fn() -> Duration + Sync),
    pub stop: Stop<'a>,
    pub progress: &'a (dyn Fn(Progress<'_>) + Sync),
}

impl<'a> Monitor<'a> {
    /// For a search that no time limits, and whose progress nobody watches.
    pub fn until(stop: Stop<'a>) -> Self {
        Self { elapsed: &|| Duration::ZERO, stop, progress: &|_| () }
    }
}

/// A counter with a cache line of its own, as every thread writes to it.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

pub struct Control<'a> {
    monitor: Monitor<'a>,
    deadline: Duration,
    most_nodes: u64,
    stopped: AtomicBool,
    nodes: Counter,
    seldepth: AtomicU32,
    /// The last whole second at which the monitor was told that the search is alive.
    second: AtomicU64,
}

impl<'a> Control<'a> {
    pub fn new(monitor: Monitor<'a>, deadline: Duration, most_nodes: u64) -> Self {
        Self {
            monitor,
            deadline,
            most_nodes,
            stopped: AtomicBool::new(false),
            nodes: Counter::default(),
            seldepth: AtomicU32::new(0),
            second: AtomicU64::new(0),
        }
    }

    pub fn elapsed(&self) -> Duration {
        (self.monitor.elapsed)()
    }

    pub fn seldepth(&self) -> u32 {
        self.seldepth.load(Relaxed)
    }

    pub fn tell(&self, progress: Progress<'_>) {
        (self.monitor.progress)(progress);
    }

    /// Notes that a line of `turns` turns was looked at.
    #[inline]
    pub fn reach(&self, turns: u32) {
        if turns > self.seldepth() {
            self.seldepth.fetch_max(turns, Relaxed);
        }
    }

    /// Adds to the count of nodes, and returns the sum.
    pub fn count(&self, nodes: u64) -> u64 {
        self.nodes.0.fetch_add(nodes, Relaxed) + nodes
    }

    /// Says whether there is time left before `deadline`.
    pub fn check_time(&self, deadline: Duration) -> Result<(), Stopped> {
        if deadline < self.deadline && self.elapsed() >= deadline { Err(Stopped) } else { Ok(()) }
    }

    /// Adds to the count of nodes, and says whether the search may go on.
    pub fn check(&self, nodes: u64) -> Result<(), Stopped> {
        let (nodes, elapsed) = (self.count(nodes), self.elapsed());
        if nodes >= self.most_nodes || elapsed >= self.deadline || (self.monitor.stop)() {
            self.stopped.store(true, Relaxed);
        }
        let second = elapsed.as_secs();
        if second > self.second.load(Relaxed) && second > self.second.fetch_max(second, Relaxed) {
            self.tell(Progress::Alive { nodes, elapsed });
        }
        if self.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
