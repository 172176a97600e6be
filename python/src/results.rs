//! The library's results as the plain classes of `chaturaji._results`.

use chaturaji::{Analysis, Forecast, Line, Review, ReviewedTurn, Seat};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::convert::faces;
use crate::position::Position;
use crate::turn::Turn;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("chaturaji._results").map(Bound::unbind))?;
    module.bind(py).getattr(class)?.call1(fields)
}

fn tuple<'py>(py: Python<'py>, items: impl Iterator<Item = Object<'py>>) -> Object<'py> {
    Ok(PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
}

/// A figure for each seat, as a tuple.
pub fn four<T>(figure: impl Fn(Seat) -> T) -> (T, T, T, T) {
    Seat::ALL.map(figure).into()
}

pub fn seat(py: Python<'_>, seat: Seat) -> Object<'_> {
    make(py, "Seat", (seat.index(),))
}

pub fn outcome<'py>(py: Python<'py>, outcome: &chaturaji::Outcome) -> Object<'py> {
    let winners = tuple(py, outcome.winners.iter().map(|&winner| seat(py, winner)))?;
    make(py, "Outcome", (outcome.ending.to_string(), winners))
}

pub fn forecast<'py>(py: Python<'py>, forecast: &Forecast) -> Object<'py> {
    let place = |seat| forecast.place(seat).unwrap_or_default();
    let fields = (
        four(|seat| forecast.points(seat)),
        four(|seat| forecast.lead(seat)),
        four(|seat| forecast.win_chance(seat)),
        forecast.place(Seat::Red).map(|_| four(place)),
    );
    make(py, "Forecast", fields)
}

fn line<'py>(py: Python<'py>, line: &Line) -> Object<'py> {
    let replies = PyTuple::new(py, line.replies.iter().copied().map(Turn))?;
    make(py, "Line", (Turn(line.turn), replies, forecast(py, &line.forecast)?, line.is_exact))
}

pub fn analysis<'py>(py: Python<'py>, found: &Analysis) -> Object<'py> {
    let lines = tuple(py, found.lines.iter().map(|each| line(py, each)))?;
    let seconds = found.elapsed.as_secs_f64();
    make(py, "Analysis", (Turn(found.best), lines, found.depth, found.nodes, seconds))
}

fn reviewed_turn<'py>(py: Python<'py>, turn: &ReviewedTurn) -> Object<'py> {
    let fields = (
        Position(turn.position),
        faces(turn.dice),
        Turn(turn.turn),
        Turn(turn.best),
        turn.loss,
        turn.grade.map(|grade| grade.to_string()),
        turn.is_close_call,
        turn.reason.as_deref(),
        turn.is_forced,
        turn.is_exact,
        four(|seat| turn.luck[seat.index()]),
        forecast(py, &turn.forecast)?,
    );
    make(py, "ReviewedTurn", fields)
}

pub fn review<'py>(py: Python<'py>, review: &Review) -> Object<'py> {
    let turns = tuple(py, review.turns.iter().map(|turn| reviewed_turn(py, turn)))?;
    let accounts =
        review.accounts.iter().map(|it| make(py, "Account", (it.choices, it.loss, it.luck)));
    make(py, "Review", (review.depth, forecast(py, &review.opening)?, turns, tuple(py, accounts)?))
}
