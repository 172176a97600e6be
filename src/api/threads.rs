//! The threads that a caller asks for.

use super::error::{Cause, Error, check_count, error};
use crate::host::native::{Native, all_cores};
use crate::parallel::Pool;
use crate::platform::Platform;
use crate::search::MAX_THREADS;

/// With no count, one thread for each core.
pub fn pool(threads: Option<usize>) -> Result<Pool, Error> {
    let count = threads.unwrap_or_else(|| all_cores().min(MAX_THREADS));
    check_count("the number of threads", count, MAX_THREADS)?;
    Native.threads(count).map_err(|cause| error(Cause::Threads(count, cause)))
}
