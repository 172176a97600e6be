//! NumPy's arrays as the library's rows.

use chaturaji::{Forecast, Seat};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::convert::refused;
use crate::results::Object;

/// The array that an object has under this name, to write to. A user may have changed its type or flags.
pub fn writable<'py, T: Element>(
    owner: &Bound<'py, PyAny>,
    name: &str,
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let array = owner.getattr(name)?;
    let array = array.cast::<PyArrayDyn<T>>().ok().and_then(|array| array.try_readwrite().ok());
    array.ok_or_else(|| {
        refused(format!("the array {name} has changed its type, or cannot be written"))
    })
}

pub fn flat<'a, T: Element>(array: &'a mut PyReadwriteArrayDyn<'_, T>) -> PyResult<&'a mut [T]> {
    array.as_slice_mut().map_err(refused)
}

pub fn rows<'a, T: Element, const N: usize>(
    array: &'a mut PyReadwriteArrayDyn<'_, T>,
) -> PyResult<&'a mut [[T; N]]> {
    Ok(flat(array)?.as_chunks_mut().0)
}

/// An array that takes over these numbers.
pub fn shaped<'py, T: Element>(py: Python<'py>, numbers: Vec<T>, shape: &[usize]) -> Object<'py> {
    Ok(PyArray1::from_vec(py, numbers).reshape(shape)?.into_any())
}

/// Points, leads, chances to win and places, each by forecast and seat. A place that is not forecast is NaN.
pub fn forecasts<'py>(py: Python<'py>, forecasts: &[Forecast]) -> Object<'py> {
    let place = |forecast: &Forecast, seat| forecast.place(seat).unwrap_or(f32::NAN);
    let mut numbers = Vec::new();
    for figure in [Forecast::points, Forecast::lead, Forecast::win_chance, place] {
        numbers.extend(forecasts.iter().flat_map(|it| Seat::ALL.map(|seat| figure(it, seat))));
    }
    shaped(py, numbers, &[4, forecasts.len(), 4])
}
