//! Calling off work, also on a thread that waits.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};

/// A flag that any thread can raise, once and for good. Its clones share it.
#[derive(Clone, Debug)]
pub struct Signal {
    /// Nothing is ever sent: dropping the sender wakes every receiver.
    sender: Arc<Mutex<Option<Sender<Infallible>>>>,
    pub(super) receiver: Receiver<Infallible>,
}

impl Default for Signal {
    fn default() -> Self {
        let (sender, receiver) = bounded(1);
        Self { sender: Arc::new(Mutex::new(Some(sender))), receiver }
    }
}

impl Signal {
    pub fn raise(&self) {
        self.sender.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    pub fn is_raised(&self) -> bool {
        self.receiver.try_recv() == Err(TryRecvError::Disconnected)
    }
}
