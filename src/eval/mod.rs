//! What a position is worth to each of the four seats.

mod evaluation;
mod evaluator;
mod forecast;
mod handmade;
pub mod nnue;
mod threats;

#[cfg(test)]
mod tests;

pub use evaluation::{Evaluation, EvaluatorKind};
pub use evaluator::Evaluator;
pub use forecast::Forecast;
pub use handmade::Handmade;
pub use nnue::NetError;
pub use threats::Threats;
