//! The engine behind the protocol: a line in; replies, or a job to run, out.
//!
//! ```text
//! line ─▶ Intake ─▶ Controller ─▶ Job
//!       replies ◀── Controller ◀─ progress, result
//! ```
//!
//! The controller decides when a line is carried out; the session decides what it does. A host may
//! run the three on one thread, or on one each.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

mod configuration;
mod controller;
mod current;
mod inbox;
mod intake;
mod job;
mod limits;
mod link;
mod options;
mod output;
mod pages;
mod perft;
mod refusal;
mod session;
mod stops;
mod think;

#[cfg(test)]
mod tests;

pub use configuration::Configuration;
pub use controller::{Controller, Exit, Next};
pub use intake::{Intake, NumberedInput};
pub use job::Job;
pub use link::HEARTBEAT;
#[cfg(feature = "web")]
pub use link::{JobEvent, JobLink};
pub use options::Setting;
pub use pages::diagram;
pub use refusal::Refusal;
