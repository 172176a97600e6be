//! The flags that `review` and `rollout` share.

use clap::{Args, value_parser};

use super::error::Error;
use super::net::NetFlag;
use crate::host::native::{Native, all_cores};
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::search::MAX_THREADS;

/// Even without dice, where a depth costs least, a review beyond this would take hours.
const MOST_DEPTH: i64 = 30;

#[derive(Args)]
pub(super) struct Effort {
    /// The depth of the search [default: 6, or 11 without dice]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_DEPTH))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub net: NetFlag,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Effort {
    pub fn pool(&self) -> Result<Pool, Error> {
        pool(self.threads)
    }
}

/// The threads that `--threads` asks for.
pub fn pool(threads: Option<u16>) -> Result<Pool, Error> {
    Native.threads(threads.map_or_else(all_cores, usize::from)).map_err(Error::Thread)
}
