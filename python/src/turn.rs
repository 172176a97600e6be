//! `Turn`, and turns as arguments.

use chaturaji::Dice;
use chaturaji::learning::Action;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::convert::{self, not_a, parse, refused};

/// Zero, one or two moves, or a resignation: `0000`, `b1c3`, `a2a3b1c3` or `resign`.
#[pyclass(module = "chaturaji", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Turn(pub chaturaji::Turn);

#[pymethods]
impl Turn {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        parse(text).map(Self)
    }

    /// Each move as the square left and the square reached.
    #[getter]
    fn moves(&self) -> Vec<(String, String)> {
        self.0.moves().map(|made| (made.from.to_string(), made.to.to_string())).collect()
    }

    /// An action for each move, if this seat plays the turn; or the one that passes or resigns.
    fn actions(&self, seat: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        Ok(Action::of_turn(self.0, convert::seat(seat)?).map(Action::index).collect())
    }

    /// The turn of one action alone, if this seat takes it.
    #[staticmethod]
    fn from_action(action: &Bound<'_, PyAny>, seat: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(read_action(action)?.turn(convert::seat(seat)?)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Turn('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

pub fn read_action(value: &Bound<'_, PyAny>) -> PyResult<Action> {
    let expected = || format!("0 to {}", Action::COUNT - 1);
    let number = value.extract().map_err(|_| not_a("an action", &expected(), value))?;
    Action::new(number).map_err(refused)
}

/// A turn or its text, with the dice that are given beside it or in it.
pub fn read_turn(
    position: &chaturaji::Position,
    turn: &Bound<'_, PyAny>,
    dice: Option<Dice>,
) -> PyResult<(Option<Dice>, chaturaji::Turn)> {
    if let Ok(turn) = turn.cast::<Turn>() {
        return Ok((dice, turn.get().0));
    }
    let text = turn.cast::<PyString>().map_err(|_| not_a("a turn", "a Turn or its text", turn))?;
    let (own, turn) = position.read_turn(text.to_str()?).map_err(refused)?;
    match (own, dice) {
        (Some(own), Some(given)) if own != given && own != Dice(given.1, given.0) => {
            Err(refused(format!("the turn carries the dice {own}, and {given} were given")))
        }
        _ => Ok((dice.or(own), turn)),
    }
}
