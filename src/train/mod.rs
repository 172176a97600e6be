//! Training: a net learns from games of self-play.

mod backprop;
pub mod checkpoint;
mod generations;
mod learner;
mod passes;
mod progress;
mod run;
mod weights;

#[cfg(test)]
mod tests;

pub use generations::Generations;
pub use passes::Passes;
pub use progress::Progress;
pub use run::{Length, Origin, Schedule, TrainingRun};
