//! Arguments from Python, and refusals back to it.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, TryLockError};

use chaturaji::learning::Reward;
use chaturaji::{Dice, Error, Seat, Variant};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// Dice as Python has them.
pub type Faces = (u8, u8);

pub fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Refuses a value, which is shown cut short.
pub fn not_a(what: &str, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.py().import("reprlib").and_then(|module| module.call_method1("repr", (value,))) {
        Ok(shown) => refused(format!("{shown} is not {what}; expected {expected}")),
        Err(error) => error,
    }
}

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(refused)
}

pub fn reward(name: Option<&str>, variant: Variant) -> PyResult<Reward> {
    name.map_or(Ok(Reward::usual(variant)), parse)
}

pub fn dice(value: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Dice>> {
    let read = |value: &Bound<'_, PyAny>| match value.extract::<[u8; 2]>() {
        Ok([first, second]) => Ok(Dice(first, second)),
        Err(_) => Err(not_a("a throw of the dice", "two faces, as in (3, 5)", value)),
    };
    value.map(read).transpose()
}

pub fn faces(dice: Option<Dice>) -> Option<Faces> {
    dice.map(|Dice(first, second)| (first, second))
}

pub fn seat(value: &Bound<'_, PyAny>) -> PyResult<Seat> {
    let seat = value.extract::<usize>().ok().and_then(|index| Seat::ALL.get(index).copied());
    seat.ok_or_else(|| not_a("a seat", "a Seat, or 0 to 3", value))
}

/// Takes an object that works without the GIL, and so could be asked by two threads at once.
pub fn exclusive<'a, T>(object: &'a Mutex<T>, name: &str) -> PyResult<MutexGuard<'a, T>> {
    match object.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err(format!("this {name} is busy with another call")))
        }
    }
}
