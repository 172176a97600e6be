//! What the JavaScript around the module offers.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::eval::nnue::{Net, nets};
use crate::game::{Family, Variant};
use crate::parallel::Pool;
use crate::platform::Platform;

/// The largest table, well within what a module can address.
const MOST_MEGABYTES: usize = 1024;

thread_local! {
    static JOBS: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
}

/// Either may let other tasks run before it returns.
pub struct Imports {
    /// Milliseconds since the start.
    pub now: fn() -> f64,
    /// Takes a function's name and arguments as JSON, and gives its result or else why it failed.
    pub call: fn(&[u8]) -> Result<Vec<u8>, String>,
}

impl Imports {
    pub(super) fn bytes(&self, call: Value) -> Result<Vec<u8>, String> {
        (self.call)(call.to_string().as_bytes())
    }

    pub(super) fn ask<T: DeserializeOwned>(&self, call: Value) -> Result<T, String> {
        serde_json::from_slice(&self.bytes(call)?).map_err(|cause| cause.to_string())
    }

    pub(super) fn tell(&self, call: Value) {
        self.bytes(call).ok();
    }

    /// Waits for a message, but no longer than until the time has passed or a job calls [`Self::wake`].
    pub(super) fn receive<T: DeserializeOwned>(&self, patience: Option<Duration>) -> Option<T> {
        self.ask(json!(["receive", patience.map(|it| it.as_millis() as u64 + 1)])).ok().flatten()
    }

    pub(super) fn wake(&self) {
        self.tell(json!(["wake"]));
    }

    pub(super) fn spawn(&self, job: impl FnOnce() + 'static) {
        JOBS.with_borrow_mut(|jobs| jobs.push_back(Box::new(job)));
        self.tell(json!(["spawn"]));
    }

    /// Sees to it that a variant can be evaluated.
    pub(super) fn fetch_net(&self, variant: Variant) -> Result<(), String> {
        let name = if variant.rules().family == Family::Modern { "modern" } else { "default" };
        if nets::slot(variant).get().is_none() {
            let bytes = self.bytes(json!(["net", name]))?;
            let net = Net::from_bytes(&bytes)
                .map_err(|cause| format!("the net {name}.net is refused: {cause}"))?;
            nets::slot(variant).set(Arc::new(net)).ok();
        }
        Ok(())
    }
}

pub fn run_job() {
    JOBS.with_borrow_mut(VecDeque::pop_front).into_iter().for_each(|job| job());
}

impl Platform for Imports {
    fn now(&self) -> Duration {
        Duration::from_micros((1e3 * (self.now)()) as u64)
    }

    fn entropy(&self) -> u64 {
        self.ask(json!(["entropy"])).expect("every runtime has random numbers")
    }

    fn can_spare(&self, megabytes: usize) -> bool {
        megabytes <= MOST_MEGABYTES
    }

    fn threads(&self, count: usize) -> io::Result<Pool> {
        (count == 1).then(Pool::default).ok_or(io::Error::other("this build has one thread"))
    }

    fn read(&self, _: &str, _: usize) -> io::Result<Vec<u8>> {
        Err(io::Error::other("this build reads no files"))
    }
}
