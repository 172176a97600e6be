//! `chaturaji train`: a net learns from self-play, and then faces the net before it.

mod data;
mod folder;
mod run;
mod trial;

pub use run::TrainArgs;
