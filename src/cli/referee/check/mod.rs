//! `chaturaji check-engine`.

mod case;
mod optional;
mod required;
mod run;

pub use run::CheckArgs;
