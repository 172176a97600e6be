//! The games under `chaturaji.Batch`, which owns the arrays and has checked the numbers.

use std::sync::Mutex;

use chaturaji::Error;
use chaturaji::learning::{self, Arrays};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::arrays::{flat, rows, writable};
use crate::convert::{self, exclusive, parse, refused};
use crate::decision::Decision;

#[pyclass(module = "chaturaji._native", frozen)]
pub struct Batch(Mutex<learning::Batch>);

impl Batch {
    pub fn positions(&self) -> PyResult<Vec<chaturaji::Position>> {
        Ok(exclusive(&self.0, "batch")?.decisions().map(learning::Decision::position).collect())
    }

    /// Lets `work` write to the arrays of `owner`, without the GIL.
    fn fill(
        &self,
        owner: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut learning::Batch, &mut Arrays<'_>) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let batch = &mut *exclusive(&self.0, "batch")?;
        let mut observations = writable(owner, "observations")?;
        let mut masks = writable(owner, "masks")?;
        let mut seats = writable(owner, "seats")?;
        let mut points = writable(owner, "points")?;
        let mut rewards = writable(owner, "rewards")?;
        let mut done = writable(owner, "done")?;
        let mut arrays = Arrays {
            observations: rows(&mut observations)?.as_chunks_mut().0,
            masks: rows(&mut masks)?,
            seats: flat(&mut seats)?,
            points: rows(&mut points)?,
            rewards: rows(&mut rewards)?,
            done: flat(&mut done)?,
        };
        owner.py().detach(|| work(batch, &mut arrays)).map_err(refused)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        size: usize,
        variant: &str,
        reward: Option<&str>,
        seed: u64,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let variant = parse(variant)?;
        let batch =
            learning::Batch::new(variant, size, convert::reward(reward, variant)?, seed, threads);
        Ok(Self(Mutex::new(batch.map_err(refused)?)))
    }

    fn threads(&self) -> PyResult<usize> {
        Ok(exclusive(&self.0, "batch")?.threads())
    }

    fn reset(&self, seed: Option<u64>, owner: &Bound<'_, PyAny>) -> PyResult<()> {
        self.fill(owner, |batch, arrays| batch.reset(seed, arrays))
    }

    fn step(&self, actions: PyReadonlyArray1<'_, i64>, owner: &Bound<'_, PyAny>) -> PyResult<()> {
        // A copy, since another thread could change the array after it has been checked.
        let actions = actions.as_slice().map_err(refused)?.to_vec();
        self.fill(owner, |batch, arrays| batch.step(&actions, arrays))
    }

    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let batch = &mut *exclusive(&self.0, "batch")?;
        Ok(PyArray1::from_vec(py, py.detach(|| batch.random_actions())))
    }

    fn decision(&self, index: usize) -> PyResult<Decision> {
        let decision = exclusive(&self.0, "batch")?.decisions().nth(index).copied();
        decision.map(Decision).ok_or_else(|| PyIndexError::new_err("the batch has no such game"))
    }
}
