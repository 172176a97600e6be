//! What the core asks of the system that it runs on.

use std::io;
use std::time::Duration;

use crate::parallel::Pool;

pub trait Platform: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// A number that nobody can foresee.
    fn entropy(&self) -> u64;

    /// Whether this much more memory can be used.
    fn can_spare(&self, megabytes: usize) -> bool;

    /// A pool of `count` threads. A count of one is the caller's thread, and never fails.
    fn threads(&self, count: usize) -> io::Result<Pool>;

    /// The file with this name, up to `most_bytes` of it.
    fn read(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>>;
}
