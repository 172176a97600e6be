//! The reader under `chaturaji.read_selfplay`, which has checked the numbers.

use std::path::PathBuf;
use std::sync::Mutex;

use chaturaji::learning::{self, Action, Example, PLANES};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{forecasts, shaped};
use crate::convert::{exclusive, refused};
use crate::position::Position;

/// Stands for no action.
const NONE: i64 = -1;

#[pyclass(module = "chaturaji._native", frozen)]
pub struct SelfPlay(Mutex<learning::SelfPlay>);

#[pymethods]
impl SelfPlay {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let file = py.detach(|| learning::SelfPlay::open(path)).map_err(refused)?;
        Ok(Self(Mutex::new(file)))
    }

    /// The fields of `chaturaji.Examples` for the next positions, or `None` at the end of the file.
    fn read<'py>(&self, py: Python<'py>, most: usize) -> PyResult<Option<Bound<'py, PyDict>>> {
        let file = &mut *exclusive(&self.0, "file")?;
        let has_dice = file.variant().has_dice();
        let examples: Vec<_> =
            py.detach(|| file.take(most).collect::<Result<_, _>>()).map_err(refused)?;
        (!examples.is_empty()).then(|| fields(py, &examples, has_dice)).transpose()
    }
}

fn fields<'py>(
    py: Python<'py>,
    examples: &[Example],
    has_dice: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let count = examples.len();
    let with_masks = if has_dice { 0 } else { count };
    let mut observations = vec![0; count * 64 * PLANES];
    let mut masks = vec![false; with_masks * Action::COUNT];
    let mut policies = vec![0.0; with_masks * Action::COUNT];
    py.detach(|| {
        for (example, row) in examples.iter().zip(observations.as_chunks_mut().0.as_chunks_mut().0)
        {
            example.observe(row);
        }
        let rows = masks.as_chunks_mut().0.iter_mut().zip(policies.as_chunks_mut().0);
        for (example, (mask, policy)) in examples.iter().zip(rows) {
            example.decision().into_iter().for_each(|decision| decision.mask(mask));
            example.policy(policy);
        }
    });
    let each = || examples.iter();
    let seats = each().map(|example| example.position().seat_to_move().index() as u8);
    let fields = PyDict::new(py);
    fields.set_item("positions", Vec::from_iter(each().map(|it| Position(it.position()))))?;
    fields.set_item("games", shaped(py, each().map(|it| it.game as i64).collect(), &[count])?)?;
    fields.set_item("seats", shaped(py, seats.collect(), &[count])?)?;
    fields.set_item("observations", shaped(py, observations, &[count, 8, 8, PLANES])?)?;
    fields.set_item("actions", shaped(py, each().flat_map(actions).collect(), &[count, 2])?)?;
    let shape = [count, Action::COUNT];
    fields.set_item("masks", (!has_dice).then(|| shaped(py, masks, &shape)).transpose()?)?;
    fields.set_item("policies", (!has_dice).then(|| shaped(py, policies, &shape)).transpose()?)?;
    fields.set_item("forecasts", forecasts(py, &Vec::from_iter(each().map(|it| it.forecast)))?)?;
    fields.set_item("results", forecasts(py, &Vec::from_iter(each().map(|it| it.result)))?)?;
    Ok(fields)
}

fn actions(example: &Example) -> [i64; 2] {
    let seat = example.position().seat_to_move();
    let mut actions = example.turn.into_iter().flat_map(|turn| Action::of_turn(turn, seat));
    [(); 2].map(|()| actions.next().map_or(NONE, |action| action.index() as i64))
}
