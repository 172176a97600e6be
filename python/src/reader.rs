//! The games of a file or a text, one at a time.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::Builder;

use chaturaji::Error;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{exclusive, refused};
use crate::record::Record;
use crate::waiting::PATIENCE;

/// An iterator over games. A bad game raises `ValueError` in its place, and those after it can still be read.
#[pyclass(module = "chaturaji", frozen)]
pub struct Records {
    games: Mutex<Receiver<Result<chaturaji::Record, Error>>>,
    process: u32,
}

impl Records {
    /// The library's reader stays on one thread, and Python's objects need not.
    fn spawn(
        open: impl FnOnce() -> Result<chaturaji::Records<'static>, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, receiver) = sync_channel(1);
        Builder::new().spawn(move || match open() {
            Ok(mut games) => games.try_for_each(|game| sender.send(game).ok()),
            Err(error) => sender.send(Err(error)).ok(),
        })?;
        Ok(Self { games: Mutex::new(receiver), process: std::process::id() })
    }
}

#[pymethods]
impl Records {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "this reader was opened before a fork; open it again",
            ));
        }
        loop {
            let wait =
                || exclusive(&self.games, "reader").map(|games| games.recv_timeout(PATIENCE));
            match py.detach(wait)? {
                Ok(game) => return game.map(|game| Some(Record(game))).map_err(refused),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
        }
    }
}

/// The games in a file of our records or of PGN4.
#[pyfunction]
pub fn read_records(path: PathBuf) -> PyResult<Records> {
    Records::spawn(move || chaturaji::Records::open(path))
}

/// The games in a text of our records or of PGN4.
#[pyfunction]
pub fn parse_records(text: String) -> PyResult<Records> {
    Records::spawn(move || Ok(chaturaji::Records::new(Cursor::new(text), "the text")))
}
