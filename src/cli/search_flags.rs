//! The flags that `review` and `rollout` share.

use clap::{Args, value_parser};

use super::error::Error;
use super::net::NetFlag;
use crate::analysis::MOST_DEPTH;
use crate::host::native::{Native, all_cores};
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::search::MAX_THREADS;

#[derive(Args)]
pub(super) struct SearchFlags {
    /// Search every position to this one depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_DEPTH)))]
    pub depth: Option<u32>,
    #[command(flatten)]
    pub net: NetFlag,
    /// The result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl SearchFlags {
    pub fn pool(&self) -> Result<Pool, Error> {
        pool(self.threads)
    }
}

/// The threads that `--threads` asks for.
pub fn pool(threads: Option<u16>) -> Result<Pool, Error> {
    Native.threads(threads.map_or_else(all_cores, usize::from)).map_err(Error::Thread)
}
