//! `Decision`, and the rewards of a finished game.

use chaturaji::learning::{self, Action, Next, PLANES};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::shaped;
use crate::convert::{self, Faces, faces, refused};
use crate::position::Position;
use crate::record::read_game;
use crate::results::{self, Object};
use crate::turn::{Turn, read_action};

/// The moment at which a seat chooses an action: at the start of its turn, or between its two moves.
///
/// `game` is a position, or a record, which also tells whether its last position has stood before.
#[pyclass(module = "chaturaji", frozen)]
pub struct Decision(pub learning::Decision);

#[pymethods]
impl Decision {
    #[new]
    #[pyo3(signature = (game, dice=None))]
    fn new(game: &Bound<'_, PyAny>, dice: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let dice = convert::dice(dice)?;
        let decision = match read_game(game)? {
            (_, Some(record)) => learning::Decision::after(&record, dice),
            (position, None) => learning::Decision::new(&position, dice),
        };
        decision.map(Self).map_err(refused)
    }

    /// The seat that chooses.
    #[getter]
    fn seat<'py>(&self, py: Python<'py>) -> Object<'py> {
        results::seat(py, self.0.seat())
    }

    /// The dice of the turn, used or not.
    #[getter]
    fn dice(&self) -> Option<Faces> {
        faces(self.0.dice())
    }

    /// The position at the start of the turn, or after a first move the one that a pass would lead to.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// The legal actions, in rising order.
    fn actions(&self) -> Vec<usize> {
        self.0.actions().into_iter().map(Action::index).collect()
    }

    /// For each action, whether it is legal.
    fn mask<'py>(&self, py: Python<'py>) -> Object<'py> {
        let mut mask = [false; Action::COUNT];
        self.0.mask(&mut mask);
        shaped(py, mask.to_vec(), &[Action::COUNT])
    }

    /// The planes that a seat sees, by default the one that chooses.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<&Bound<'_, PyAny>>) -> Object<'py> {
        let mut planes = [[0; PLANES]; 64];
        self.0.observe(seat.map_or(Ok(self.0.seat()), convert::seat)?, &mut planes);
        shaped(py, planes.as_flattened().to_vec(), &[8, 8, PLANES])
    }

    /// Takes an action. It gives the seat's next `Decision`, or the `Turn` once that is complete.
    fn play<'py>(&self, action: &Bound<'py, PyAny>) -> Object<'py> {
        match self.0.play(read_action(action)?).map_err(refused)? {
            Next::Decision(next) => Self(next).into_bound_py_any(action.py()),
            Next::Turn(turn) => Turn(turn).into_bound_py_any(action.py()),
        }
    }
}

#[pyfunction]
pub fn rewards(position: &Position, reward: Option<&str>) -> PyResult<[f32; 4]> {
    Ok(convert::reward(reward, position.0.variant())?.of(&position.0))
}
