//! `Record`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{self, Faces, faces, not_a, parse, refused};
use crate::position::Position;
use crate::results;
use crate::turn::{Turn, read_turn};

/// A legal game with its tags and comments. `str` gives the text that the tools and the board read.
///
/// It begins at `start`, or else at the start of `variant`. Only a record ends by repetition.
#[pyclass(module = "chaturaji", eq)]
#[derive(PartialEq)]
pub struct Record(pub chaturaji::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (start=None, *, variant=None))]
    fn new(start: Option<&Bound<'_, PyAny>>, variant: Option<&str>) -> PyResult<Self> {
        let start = match (start, variant) {
            (Some(_), Some(_)) => return Err(refused("give a start or a variant, not both")),
            (Some(start), None) => match start.cast::<Position>() {
                Ok(position) => position.get().0,
                Err(_) => {
                    return Err(not_a("a start", "a Position; Record.parse reads text", start));
                }
            },
            (None, _) => Position::new(None, variant)?.0,
        };
        Ok(Self(chaturaji::Record::new(start)))
    }

    /// Reads a text that holds one game, as our record or as PGN4.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        parse(text).map(Self)
    }

    /// The position before the first turn.
    #[getter]
    fn start(&self) -> Position {
        Position(self.0.start())
    }

    /// The position after the last turn.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// What was left out of the text that it was read from, or may have been meant another way.
    #[getter]
    fn warnings(&self) -> Vec<&str> {
        self.0.warnings().collect()
    }

    /// The seat that lost the game by a fault in a match, if one did.
    #[getter]
    fn forfeited_by<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.forfeited_by().map(|seat| results::seat(py, seat)).transpose()
    }

    /// Each turn as the position before it, its dice if they are known, and the turn.
    fn turns(&self) -> Vec<(Position, Option<Faces>, Turn)> {
        self.0.turns().map(|(at, dice, turn)| (Position(at), faces(dice), Turn(turn))).collect()
    }

    /// Adds a turn or its text. Dice that are not known may be left out. A refused turn changes nothing.
    #[pyo3(signature = (turn, dice=None))]
    fn play(&mut self, turn: &Bound<'_, PyAny>, dice: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let (dice, turn) = read_turn(&self.0.position(), turn, convert::dice(dice)?)?;
        self.0.play(dice, turn).map_err(refused)
    }

    /// Takes back the last turn, and gives its dice and the turn.
    fn undo(&mut self) -> PyResult<(Option<Faces>, Turn)> {
        let (dice, turn) =
            self.0.undo().ok_or_else(|| refused("the record has no turn to take back"))?;
        Ok((faces(dice), Turn(turn)))
    }

    /// A copy of the tags, but for those that follow from the game.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// Sets a tag, such as `Red` for who played that seat.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        self.0.set_tag(name, value).map_err(refused)
    }

    /// Each comment, by the number of turns that come before it.
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let places = 0..=self.0.turns().count();
        places.filter_map(|turns| Some((turns, self.0.comment(turns)?))).into_py_dict(py)
    }

    /// Adds to the comment after the last turn.
    fn add_comment(&mut self, text: &str) -> PyResult<()> {
        self.0.add_comment(text).map_err(refused)
    }

    /// A game of `modern` as chess.com writes it.
    fn pgn4(&self) -> PyResult<String> {
        let variant = self.0.start().variant();
        self.0
            .pgn4()
            .ok_or_else(|| refused(format!("PGN4 is for modern, and the variant is {variant}")))
    }

    /// A record that is the same, and can be changed apart from this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn _repr_svg_(&self) -> String {
        self.0.position().svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record of {}, turns: {}>", self.0.start().variant(), self.0.turns().count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("parse")?, (self.__str__(),)))
    }
}

/// A position, or the last one of a record with that record.
pub fn read_game(
    game: &Bound<'_, PyAny>,
) -> PyResult<(chaturaji::Position, Option<chaturaji::Record>)> {
    if let Ok(position) = game.cast::<Position>() {
        return Ok((position.get().0, None));
    }
    let record =
        game.cast::<Record>().map_err(|_| not_a("a game", "a Position or a Record", game))?;
    let record = record.try_borrow()?.0.clone();
    Ok((record.position(), Some(record)))
}
