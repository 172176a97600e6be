//! Stopping searches by number.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The highest line number that is stopped. Lines are numbered from 1 as they are read, and a
/// search has the number of its `go`, so a `stop` is never lost and never reaches a later search.
#[derive(Clone, Default)]
pub struct Stops(Arc<AtomicU64>);

impl Stops {
    /// Ends every search up to and including `number`, whether it has begun or not.
    pub fn stop_through(&self, number: u64) {
        self.0.fetch_max(number, Ordering::Relaxed);
    }

    pub fn is_stopped(&self, number: u64) -> bool {
        self.0.load(Ordering::Relaxed) >= number
    }
}
