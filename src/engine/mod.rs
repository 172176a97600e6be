//! The engine behind the protocol: its options, the current game and the search thread.
//!
//! ```text
//! Feed ══▶ Inbox ─▶ Controller ══▶ search thread
//!        output ◀── Controller ◀══ progress, result
//! ```
//!
//! The controller decides when a line is carried out; the session decides what it does.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

mod controller;
mod current;
mod inbox;
mod limits;
mod options;
mod output;
mod pages;
mod perft;
mod refusal;
mod session;
mod stops;
mod think;
mod worker;

pub use controller::{Exit, Halt, run};
pub use inbox::{Feed, Input, channel};
