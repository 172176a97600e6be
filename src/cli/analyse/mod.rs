//! `chaturaji analyse`: the best turns of each position of a list.

mod rows;
mod run;

pub use run::AnalyseArgs;
