//! Long work on a thread of its own, so that Python's threads run and Ctrl-C is heard.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, Builder};
use std::time::Duration;

use chaturaji::Stopper;
use pyo3::prelude::*;

/// How long a signal may go unheard.
pub const PATIENCE: Duration = Duration::from_millis(20);
/// As much as the library's own threads have.
const STACK_BYTES: usize = 16 << 20;

/// Does `work` without the GIL. `watch` is called with each piece of news that the work sends, and with
/// `None` while there is none. If it fails or a signal raises, `stopper` ends the work.
pub fn interruptibly<News: Send, T: Send>(
    py: Python<'_>,
    stopper: &Stopper,
    work: impl FnOnce(Sender<News>) -> T + Send,
    mut watch: impl FnMut(Python<'_>, Option<News>) -> PyResult<()> + Send,
) -> PyResult<T> {
    let mut listen = |receiver: Receiver<News>| loop {
        let news = match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            news => news.ok(),
        };
        // Python may be shutting down under a daemon thread.
        let heard = Python::try_attach(|py| py.check_signals().and_then(|()| watch(py, news)));
        heard.unwrap_or_else(|| {
            stopper.stop();
            Ok(())
        })?;
    };
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, receiver) = channel();
            let builder = Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, || work(sender))?;
            listen(receiver).inspect_err(|_| stopper.stop())?;
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
