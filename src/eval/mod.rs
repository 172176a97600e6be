//! What a position is worth to each of the four seats.

mod bounds;
mod evaluation;
mod evaluator;
mod forecast;
mod handmade;
pub mod nnue;
mod threats;

#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use evaluation::{Evaluation, EvaluatorKind};
pub use evaluator::{Evaluator, Prior};
pub use forecast::{Forecast, exp};
pub use handmade::Handmade;
pub use nnue::NetError;
pub use threats::Threats;
