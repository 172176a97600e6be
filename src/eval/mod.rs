//! What a position is worth to each of the four seats.

mod bounds;
mod calibration;
mod evaluator;
mod forecast;
mod handmade;
mod math;
mod model;
pub mod nnue;
mod objective;
mod threats;

#[cfg(test)]
mod tests;

pub use bounds::{Bounds, PLACE_STEPS};
pub use calibration::{Calibration, Variants};
pub use evaluator::{Evaluator, Prior, Priors};
pub use forecast::Forecast;
pub use handmade::Handmade;
pub use math::{exp, rough_ln};
pub use model::{EvaluatorKind, Model, SOLVER_MEGABYTES};
pub use nnue::NetError;
pub use objective::{LEAD_TIE_BREAK, Objective, PLACE_TIE_BREAK, POINTS_PER_PLACE, POINTS_PER_WIN};
pub use threats::Threats;
