//! `chaturaji review`: each game of some files is reviewed, written out and forgotten.

mod outputs;
mod run;

pub use run::ReviewArgs;
