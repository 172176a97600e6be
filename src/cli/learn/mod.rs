//! `chaturaji learn`: self-play, training, calibration and a gate, again and again.

mod args;
mod error;
mod folder;
mod games;
mod generation;

pub use args::LearnArgs;
pub use error::LearnError;
