//! Sharing numbered jobs between threads.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

/// One thread for each core.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Does jobs `0..jobs`, each worker on a thread of its own, and gives their results in order.
/// A job that gives `None` calls the whole work off. `progress` is told how many are done.
pub fn share<W: Send, T: Send + Sync>(
    workers: &mut [W],
    jobs: usize,
    work: impl Fn(&mut W, usize) -> Option<T> + Sync,
    progress: &mut dyn FnMut(usize),
) -> Option<Vec<T>> {
    let results: Vec<_> = (0..jobs).map(|_| OnceLock::new()).collect();
    let (begun, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let take_job = |worker: &mut W| {
        let job = begun.fetch_add(1, Relaxed);
        results.get(job)?.set(work(worker, job)?).ok()?;
        Some(done.fetch_add(1, Relaxed) + 1)
    };
    let (own, others) = workers.split_first_mut()?;
    thread::scope(|scope| {
        for worker in others.iter_mut().take(jobs.saturating_sub(1)) {
            // The jobs of a thread that cannot be started fall to the others.
            let _ =
                thread::Builder::new().spawn_scoped(scope, || while take_job(worker).is_some() {});
        }
        while let Some(done) = take_job(own) {
            progress(done);
        }
    });
    let results = results.into_iter().map(OnceLock::into_inner).collect::<Option<_>>()?;
    progress(jobs);
    Some(results)
}
