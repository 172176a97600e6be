//! Sharing work between the threads that a host has started, if any.

use std::hint::spin_loop;
use std::iter::from_fn;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon_core::ThreadPool;

/// The default is the caller's thread alone.
#[derive(Default)]
pub struct Pool(pub Option<ThreadPool>);

impl Pool {
    pub fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Does `work` on one of the threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does `work` on every item. The items are begun in order.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        match &self.0 {
            Some(pool) if items.len() > 1 => pool.scope_fifo(|scope| {
                items.iter_mut().for_each(|item| scope.spawn_fifo(|_| work(item)));
            }),
            _ => items.iter_mut().for_each(work),
        }
    }

    /// The same for a short batch. A thread that finds no item left does `spare` work in place of
    /// waiting, and must leave that once it is told that no other is busy.
    pub fn for_each_or_spare<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(&mut T) + Sync,
        spare: impl Fn(&dyn Fn() -> bool) + Sync,
    ) {
        let Some(pool) = self.0.as_ref().filter(|_| self.threads() > 1) else {
            return items.iter_mut().for_each(work);
        };
        let helpers = items.len().min(self.threads() - 1);
        let (unfinished, queue) = (AtomicUsize::new(items.len()), Mutex::new(items.iter_mut()));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let serve = || {
            while let Some(item) = next() {
                work(item);
                unfinished.fetch_sub(1, Relaxed);
            }
            spare(&|| unfinished.load(Relaxed) > 0);
        };
        pool.scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| serve()));
            serve();
        });
    }

    /// Does `work` on every item, for work so short that waking a thread counts. The caller takes the
    /// place of one of the threads. It begins at the front and they at the back, so that in the next call
    /// its items are still in its cache.
    pub fn share<T>(
        &self,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        /// Some tens of microseconds, which is about what the caller would need to wake from a sleep.
        const MOST_SPINS: usize = 800;
        /// Enough for the pool to note the end of a job that has just finished.
        const LAST_SPINS: usize = 16;
        let helpers = items.size_hint().0.min(self.threads()).saturating_sub(1);
        let Some(pool) = self.0.as_ref().filter(|_| helpers > 0) else {
            return items.for_each(work);
        };
        let queue = Mutex::new(items);
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        // A thread that has not begun may be waiting for the caller's core, so the caller does not spin for it.
        let busy = AtomicUsize::new(0);
        let help = || {
            busy.fetch_add(1, Relaxed);
            from_fn(|| queue().next_back()).for_each(&work);
            busy.fetch_sub(1, Relaxed);
        };
        pool.in_place_scope(|scope| {
            (0..helpers).for_each(|_| scope.spawn(|_| help()));
            from_fn(|| queue().next()).for_each(&work);
            let waiting = (0..MOST_SPINS).take_while(|_| busy.load(Relaxed) > 0);
            waiting.chain(0..LAST_SPINS).for_each(|_| spin_loop());
        });
    }

    /// The results of jobs `0..count` in order, unless one of them gives none.
    pub fn map<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let mut results: Vec<_> = (0..count).map(|index| (index, None)).collect();
        self.for_each(&mut results, |(index, result)| *result = job(*index));
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// One value for each thread of a pool.
pub struct PerThread<T>(Vec<Padded<T>>);

/// On cache lines of its own.
#[repr(align(128))]
struct Padded<T>(Mutex<T>);

impl<T> PerThread<T> {
    pub fn new(pool: &Pool, make: impl Fn() -> T) -> Self {
        Self((0..pool.threads()).map(|_| Padded(Mutex::new(make()))).collect())
    }

    /// This thread's value. It must be let go before waiting for other threads, since a waiting
    /// thread takes up other work.
    pub fn get(&self) -> MutexGuard<'_, T> {
        let index = rayon_core::current_thread_index().unwrap_or(0) % self.0.len();
        self.0[index].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn iter(&self) -> impl Iterator<Item = MutexGuard<'_, T>> {
        self.0.iter().map(|value| value.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
