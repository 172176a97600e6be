//! Ctrl-C, SIGTERM and SIGHUP, which all ask a command to put its files in order and end.

use std::io;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use super::signal::Signal;

/// Terminals and `timeout` send one request twice within this time.
const ECHO: Duration = Duration::from_millis(500);
/// A command that takes longer than this to end is stuck, as on a pipe.
const GRACE: Duration = Duration::from_secs(20);

/// The signals to raise, or `None` once they have been.
static WAITING: Mutex<Option<Vec<Signal>>> = Mutex::new(Some(Vec::new()));

/// A signal that an interrupt raises from now on. A second interrupt ends the program.
pub fn catch() -> Signal {
    static CAUGHT: LazyLock<io::Result<()>> = LazyLock::new(|| {
        let (sender, interrupts) = unbounded();
        std::thread::Builder::new().spawn(move || relay(&interrupts))?;
        listen(sender)
    });
    if let Err(error) = &*CAUGHT {
        log::warn!("an interrupt will end the program at once: {error}");
    }
    let signal = Signal::default();
    match &mut *WAITING.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(waiting) => waiting.push(signal.clone()),
        None => signal.raise(),
    }
    signal
}

fn relay(interrupts: &Receiver<()>) {
    let Ok(()) = interrupts.recv() else { return };
    let waiting = WAITING.lock().unwrap_or_else(PoisonError::into_inner).take();
    waiting.iter().flatten().for_each(Signal::raise);
    std::thread::sleep(ECHO);
    interrupts.try_iter().for_each(drop);
    interrupts.recv_timeout(GRACE).ok();
    std::process::exit(1);
}

#[cfg(unix)]
fn listen(interrupts: Sender<()>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup` SIGHUP must stay ignored. A child inherits that, and so survives its own.
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    let hang_up = (!probe.is_ok_and(|status| status.success())).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    let forward = move || signals.forever().try_for_each(|_| interrupts.send(()));
    std::thread::Builder::new().spawn(forward).map(drop)
}

#[cfg(windows)]
fn listen(interrupts: Sender<()>) -> io::Result<()> {
    ctrlc::set_handler(move || interrupts.send(()).unwrap_or_default()).map_err(io::Error::other)
}
