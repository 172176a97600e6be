//! `chaturaji train`: a net learns by playing against itself, and then faces the net before it.

mod folder;
mod run;
mod trial;

pub use run::TrainArgs;
