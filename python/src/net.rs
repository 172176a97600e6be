//! The net under `chaturaji.Net`, which has checked the numbers.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use chaturaji::Stopper;
use chaturaji::learning::Action;
use pyo3::prelude::*;

use crate::arrays::{forecasts, shaped};
use crate::batch::Batch;
use crate::convert::{not_a, refused};
use crate::position::Position;
use crate::record::Record;
use crate::results::{self, Object};
use crate::waiting::interruptibly;

/// The policies of so many positions take 1 GiB.
const MOST_POSITIONS: usize = chaturaji::learning::Batch::MOST_GAMES;

#[pyclass(module = "chaturaji._native", frozen)]
pub struct Net(chaturaji::Net);

fn read_positions(source: &Bound<'_, PyAny>) -> PyResult<Vec<chaturaji::Position>> {
    if let Ok(batch) = source.cast::<Batch>() {
        return batch.get().positions();
    }
    let items = source
        .try_iter()
        .map_err(|_| not_a("a batch", "a Batch or a list of positions", source))?;
    let mut positions = Vec::new();
    for item in items {
        if positions.len() == MOST_POSITIONS {
            return Err(refused(format!(
                "more than {MOST_POSITIONS} positions were given at once"
            )));
        }
        let item = item?;
        let position =
            item.cast::<Position>().map_err(|_| not_a("a position", "a Position", &item))?;
        positions.push(position.get().0);
    }
    Ok(positions)
}

#[pymethods]
impl Net {
    #[new]
    fn new(path: Option<PathBuf>, threads: Option<usize>) -> PyResult<Self> {
        let net = match path {
            Some(path) => chaturaji::Net::open(path, threads),
            None => chaturaji::Net::embedded(threads),
        };
        net.map(Self).map_err(refused)
    }

    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn forecasts<'py>(&self, source: &Bound<'py, PyAny>) -> Object<'py> {
        let positions = read_positions(source)?;
        forecasts(source.py(), &source.py().detach(|| self.0.forecasts(&positions)))
    }

    fn policies<'py>(&self, source: &Bound<'py, PyAny>) -> Object<'py> {
        let positions = read_positions(source)?;
        let mut chances = vec![0.0; positions.len() * Action::COUNT];
        let fill = || self.0.policies(&positions, chances.as_chunks_mut().0);
        source.py().detach(fill).map_err(refused)?;
        shaped(source.py(), chances, &[positions.len(), Action::COUNT])
    }

    fn review<'py>(&self, record: &Bound<'py, PyAny>, depth: Option<u32>) -> Object<'py> {
        let py = record.py();
        let record = record.cast::<Record>().map_err(|_| not_a("a game", "a Record", record))?;
        let record = record.try_borrow()?.0.clone();
        let stopper = Stopper::new();
        let work = |_open_until_done: Sender<()>| self.0.review(&record, depth, &stopper);
        let review = interruptibly(py, &stopper, work, |_, _| Ok(()))?.map_err(refused)?;
        results::review(py, &review.ok_or_else(|| refused("the review was stopped"))?)
    }
}
