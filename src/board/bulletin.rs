//! How a thread that works for the host reports to it, and is called off.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crossbeam_channel::Sender;

use crate::client::Signal;

/// Wakes the host. It holds one ring at most, so that no flood of news can queue up.
#[derive(Clone)]
pub struct Bell(pub Sender<()>);

/// The host's end: the latest state of some work. Dropping it calls the work off.
pub struct Bulletin<T>(Reporter<T>);

/// The working thread's end.
pub struct Reporter<T> {
    state: Arc<Mutex<T>>,
    bell: Bell,
    pub stop: Signal,
}

impl<T> Bulletin<T> {
    pub fn new(state: T, bell: &Bell) -> (Self, Reporter<T>) {
        let (state, stop) = (Arc::new(Mutex::new(state)), Signal::default());
        let own = Reporter { state: state.clone(), bell: bell.clone(), stop: stop.clone() };
        (Self(own), Reporter { state, bell: bell.clone(), stop })
    }

    pub fn read(&self) -> MutexGuard<'_, T> {
        self.0.lock()
    }

    /// Calls the work off, and keeps what it has reported.
    pub fn stop(&self) {
        self.0.stop.raise();
    }
}

impl<T> Drop for Bulletin<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<T> Reporter<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.lock());
        self.bell.0.try_send(()).ok();
    }
}
