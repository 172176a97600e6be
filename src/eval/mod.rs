//! What a position is worth to each of the four seats.

mod bounds;
mod evaluation;
mod evaluator;
mod forecast;
mod handmade;
mod math;
pub mod nnue;
mod threats;

#[cfg(test)]
mod tests;

pub use bounds::{Bounds, PLACE_STEPS};
pub use evaluation::{Evaluation, EvaluatorKind};
pub use evaluator::{Evaluator, Prior};
pub use forecast::Forecast;
pub use handmade::Handmade;
pub use math::exp;
pub use nnue::NetError;
pub use threats::Threats;
