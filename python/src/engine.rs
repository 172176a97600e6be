//! The engine under `chaturaji.Engine`, which has checked the numbers.

use std::sync::Mutex;
use std::time::Duration;

use chaturaji::{Analysis, Limits, Stopper};
use pyo3::prelude::*;

use crate::convert::{self, exclusive, refused};
use crate::record::read_game;
use crate::results::{self, Object};
use crate::turn::read_turn;
use crate::waiting::interruptibly;

#[pyclass(module = "chaturaji._native", frozen)]
pub struct Engine(Mutex<chaturaji::Engine>);

/// The attributes of the object that `chaturaji.Engine.search` fills in. Times are in seconds.
#[derive(FromPyObject)]
struct Request<'py> {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<f64>,
    clock: Option<f64>,
    increment: f64,
    turns: Vec<Bound<'py, PyAny>>,
    progress: Option<Py<PyAny>>,
    is_stopped: Option<Py<PyAny>>,
}

impl Request<'_> {
    fn limits(&self) -> Limits {
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let mut limits = Limits::new();
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(time) = self.time {
            limits = limits.time(duration(time));
        }
        if let Some(left) = self.clock {
            limits = limits.clock(duration(left), duration(self.increment));
        }
        limits
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn set_option(&self, py: Python<'_>, name: &str, value: &str) -> PyResult<()> {
        py.detach(|| exclusive(&self.0, "engine")?.set_option(name, value).map_err(refused))
    }

    fn clear(&self) -> PyResult<()> {
        exclusive(&self.0, "engine").map(|mut engine| engine.clear())
    }

    fn evaluate<'py>(&self, game: &Bound<'py, PyAny>) -> Object<'py> {
        let (position, _) = read_game(game)?;
        let forecast = exclusive(&self.0, "engine")?.evaluate(&position);
        results::forecast(game.py(), &forecast)
    }

    fn search<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        dice: Option<&Bound<'py, PyAny>>,
        request: Request<'py>,
    ) -> Object<'py> {
        let (position, record) = read_game(game)?;
        let dice = convert::dice(dice)?;
        let turns = request.turns.iter().map(|turn| Ok(read_turn(&position, turn, dice)?.1));
        let stopper = Stopper::new();
        let mut limits =
            request.limits().until(&stopper).only(turns.collect::<PyResult<Vec<_>>>()?);
        if let Some(record) = &record {
            limits = limits.after(record);
        }
        let Request { progress, is_stopped, .. } = request;
        let is_watched = progress.is_some();
        let search = |sender: std::sync::mpsc::Sender<Analysis>| {
            let tell = |so_far: &Analysis| {
                if is_watched {
                    sender.send(so_far.clone()).ok();
                }
            };
            exclusive(&self.0, "engine")?
                .search_with(&position, dice, &limits, tell)
                .map_err(refused)
        };
        let found = interruptibly(game.py(), &stopper, search, |py, news| {
            if let (Some(progress), Some(so_far)) = (&progress, news) {
                progress.call1(py, (results::analysis(py, &so_far)?,))?;
            }
            if let Some(is_stopped) = &is_stopped
                && is_stopped.call0(py)?.is_truthy(py)?
            {
                stopper.stop();
            }
            Ok(())
        })??;
        results::analysis(game.py(), &found)
    }
}
