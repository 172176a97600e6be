//! Training: a net learns by playing against itself.

pub mod checkpoint;
mod gradient;
mod learner;
mod run;
mod selfplay;
mod weights;

#[cfg(test)]
mod tests;

pub use run::{Origin, Schedule, TrainingRun};
