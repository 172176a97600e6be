//! `chaturaji train`: a net learns from files of self-play, and then faces the net before it.

mod data;
mod folder;
mod run;
mod steps;
mod trial;

pub use data::Data;
pub use run::TrainArgs;
pub use steps::{calibrate, learn_all};
