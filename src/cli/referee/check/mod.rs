//! `chaturaji check-engine`.

mod case;
mod optional;
mod required;
mod rule_cases;
mod rules;
mod run;

pub use run::CheckArgs;
