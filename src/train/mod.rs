//! Training: a net learns from games of self-play, and is then calibrated.

mod backprop;
mod calibrate;
pub mod checkpoint;
pub mod curves;
mod learner;
mod loss;
mod passes;
pub mod plot;
mod progress;
mod revive;
mod run;
mod weights;

#[cfg(test)]
mod tests;

pub use calibrate::Calibrator;
pub use passes::Passes;
pub use progress::Progress;
pub use run::{Origin, Schedule, TrainingRun};
