//! The platform of a computer with an operating system.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rayon_core::ThreadPoolBuilder;

use super::memory;
use crate::parallel::Pool;
use crate::platform::Platform;

pub struct Native;

impl Platform for Native {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    #[cfg(not(target_family = "wasm"))]
    fn entropy(&self) -> u64 {
        rand::random()
    }

    /// There is no system to ask, so a host in a browser brings a platform of its own.
    #[cfg(target_family = "wasm")]
    fn entropy(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
    }

    fn can_spare(&self, megabytes: usize) -> bool {
        memory::can_spare(megabytes)
    }

    fn threads(&self, count: usize) -> io::Result<Pool> {
        // A thread that waits for another searches on top of its own stack meanwhile.
        let builder = ThreadPoolBuilder::new().num_threads(count).stack_size(16 << 20);
        (count > 1).then(|| builder.build()).transpose().map(Pool).map_err(io::Error::other)
    }

    fn read(&self, name: &str, most_bytes: usize) -> io::Result<Vec<u8>> {
        read_file(name.as_ref(), most_bytes)
    }
}

/// Opening a pipe could wait for ever.
pub fn open_regular(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

pub fn read_up_to(source: impl Read, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most_bytes as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// A regular file, up to `most_bytes` of it.
pub fn read_file(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    read_up_to(open_regular(path)?, most_bytes)
}

/// One thread for each core.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
