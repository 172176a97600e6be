//! `Position`.

use chaturaji::{Ending, Variant};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{self, parse, refused};
use crate::results::{self, Object, four};
use crate::turn::{Turn, read_turn};

/// A legal position, before the dice are thrown. It never changes.
///
/// With no `fen` it is the start. With no `variant` it is `chaturaji`, unless the FEN shows another.
#[pyclass(module = "chaturaji", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub chaturaji::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (fen=None, variant=None))]
    pub fn new(fen: Option<&str>, variant: Option<&str>) -> PyResult<Self> {
        let variant: Option<Variant> = variant.map(parse).transpose()?;
        let position = match (fen, variant) {
            (None, _) => Ok(chaturaji::Position::start(variant.unwrap_or_default())),
            (Some(fen), None) => chaturaji::Position::from_any_fen(fen),
            (Some(fen), Some(variant)) => chaturaji::Position::from_fen(fen, variant),
        };
        position.map(Self).map_err(refused)
    }

    /// The name of the rules that it is played by.
    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// Whether dice are thrown before a turn.
    #[getter]
    fn has_dice(&self) -> bool {
        self.0.variant().has_dice()
    }

    /// The seat to move.
    #[getter]
    fn seat<'py>(&self, py: Python<'py>) -> Object<'py> {
        results::seat(py, self.0.seat_to_move())
    }

    /// Each seat's points.
    #[getter]
    fn points(&self) -> (u16, u16, u16, u16) {
        self.0.points().into()
    }

    /// Each seat's points less the mean of the other three.
    #[getter]
    fn leads(&self) -> (f32, f32, f32, f32) {
        four(|seat| self.0.lead(seat))
    }

    /// Each seat's place by its points, from 1 to 4. Equal scores share the mean of their places.
    #[getter]
    fn places(&self) -> (f32, f32, f32, f32) {
        four(|seat| self.0.place(seat))
    }

    /// The turns since the last capture or pawn move.
    #[getter]
    fn quiet_turns(&self) -> u32 {
        self.0.quiet_turns()
    }

    /// The round of turns, from 1.
    #[getter]
    fn round(&self) -> u32 {
        self.0.round()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Who won and why, once the game is over.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| results::outcome(py, &outcome)).transpose()
    }

    /// The piece on a square such as `a1`, by its letters in a FEN: `rK` is Red's king.
    fn piece_at(&self, square: &str) -> PyResult<Option<String>> {
        Ok(self.0.piece_at(parse(square)?).map(|piece| piece.to_string()))
    }

    /// Every piece, by its square.
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = self.0.pieces().map(|(square, piece)| (square.to_string(), piece.to_string()));
        pieces.into_py_dict(py)
    }

    /// Whether a seat of `modern` has lost its king or resigned.
    fn is_out(&self, seat: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.is_out(convert::seat(seat)?))
    }

    /// Whether one seat has taken a king of another, in a variant where that counts.
    fn has_taken_king(
        &self,
        captor: &Bound<'_, PyAny>,
        victim: &Bound<'_, PyAny>,
    ) -> PyResult<bool> {
        Ok(self.0.has_taken_king(convert::seat(captor)?, convert::seat(victim)?))
    }

    /// Every legal turn but `resign`. A variant with dice needs them, as in `(3, 5)`.
    #[pyo3(signature = (dice=None))]
    fn legal_turns(&self, dice: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Turn>> {
        let turns = self.0.legal_turns(convert::dice(dice)?).map_err(refused)?;
        Ok(turns.into_iter().map(Turn).collect())
    }

    /// The position after a turn or its text. With no dice, any roll that allows the turn will do.
    #[pyo3(signature = (turn, dice=None))]
    fn play(&self, turn: &Bound<'_, PyAny>, dice: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let next = match read_turn(&self.0, turn, convert::dice(dice)?)? {
            (None, turn) => self.0.play_any_roll(turn),
            (dice, turn) => self.0.play(dice, turn),
        };
        next.map(Self).map_err(refused)
    }

    /// The position as text, in six fields.
    fn fen(&self) -> String {
        self.0.to_string()
    }

    /// A position of `modern` as chess.com writes it.
    fn fen4(&self) -> PyResult<String> {
        let variant = self.0.variant();
        self.0
            .fen4()
            .ok_or_else(|| refused(format!("FEN4 is for modern, and the variant is {variant}")))
    }

    /// A picture of the board.
    fn svg(&self) -> String {
        self.0.svg()
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __str__(&self) -> String {
        self.0.diagram()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', variant='{}')", self.0, self.0.variant())
    }

    /// Makes a pickled position again. A FEN does not show an end by repetition.
    #[staticmethod]
    fn _restore(fen: &str, variant: &str, is_repeated: bool) -> PyResult<Self> {
        let position = Self::new(Some(fen), Some(variant))?;
        if is_repeated {
            position.0.ended_by_repetition().map(Self).map_err(refused)
        } else {
            Ok(position)
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (String, String, bool))> {
        let is_repeated = self.0.outcome().is_some_and(|end| end.ending == Ending::Repetition);
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.fen(), self.variant(), is_repeated)))
    }
}
