//! Throwing dice, and weighing the rolls.

use chaturaji::Variant;
use pyo3::prelude::*;

use crate::convert::{Faces, faces, not_a, parse};

/// A stream of throws. A seed gives the same ones on every platform and in every release.
#[pyclass(module = "chaturaji")]
pub struct DiceRng(chaturaji::DiceRng);

#[pymethods]
impl DiceRng {
    #[new]
    #[pyo3(signature = (seed=None))]
    fn new(py: Python<'_>, seed: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        let seed = match seed {
            Some(seed) => seed.extract().map_err(|_| not_a("a seed", "0 to 2**64 - 1", &seed))?,
            None => py.import("secrets")?.call_method1("randbits", (64,))?.extract()?,
        };
        Ok(Self(chaturaji::DiceRng::seeded(seed)))
    }

    /// The next throw, or `None` in a variant without dice.
    #[pyo3(signature = (variant="chaturaji"))]
    fn throw(&mut self, variant: &str) -> PyResult<Option<Faces>> {
        Ok(faces(self.0.throw(parse(variant)?)))
    }
}

/// The rolls that differ in what they allow, each with its chance. Without dice the only one is `None`.
#[pyfunction]
#[pyo3(signature = (variant="chaturaji"))]
pub fn rolls(variant: &str) -> PyResult<Vec<(Option<Faces>, f32)>> {
    Ok(parse::<Variant>(variant)?.rolls().map(|(dice, chance)| (faces(dice), chance)).collect())
}
