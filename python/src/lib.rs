//! The module `chaturaji._native`. It only carries values between Python and the library.

mod arrays;
mod batch;
mod convert;
mod decision;
mod dice;
mod engine;
mod net;
mod position;
mod reader;
mod record;
mod results;
mod selfplay;
mod turn;
mod waiting;

use chaturaji::Variant;
use chaturaji::learning::{Action, PLANES};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let variants = Variant::ALL.iter().map(Variant::to_string);
    module.add("VARIANTS", PyTuple::new(module.py(), variants)?)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("ACTIONS", Action::COUNT)?;
    module.add("PASS", Action::PASS.index())?;
    module.add("RESIGN", Action::RESIGN.index())?;
    module.add("PLANES", PLANES)?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<decision::Decision>()?;
    module.add_class::<dice::DiceRng>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<net::Net>()?;
    module.add_class::<position::Position>()?;
    module.add_class::<reader::Records>()?;
    module.add_class::<record::Record>()?;
    module.add_class::<selfplay::SelfPlay>()?;
    module.add_class::<turn::Turn>()?;
    module.add_function(wrap_pyfunction!(decision::rewards, module)?)?;
    module.add_function(wrap_pyfunction!(dice::rolls, module)?)?;
    module.add_function(wrap_pyfunction!(reader::parse_records, module)?)?;
    module.add_function(wrap_pyfunction!(reader::read_records, module)?)
}
