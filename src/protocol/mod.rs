//! The lines of the protocol: [`Command`] and [`Reply`], each parsed and printed, for both ends.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]

mod command;
mod go;
mod info;
mod lines;
mod option;
mod reply;
mod verb;
mod words;

// Only a client reads replies.
#[cfg(any(test, fuzzing, feature = "tools"))]
mod read_reply;
#[cfg(test)]
mod tests;

pub use command::Command;
pub use go::Go;
pub use info::{Figures, Info};
pub use lines::{BadLine, InputLine, LineReader};
pub use option::{OptionKind, OptionSpec};
#[cfg(any(test, feature = "tools"))]
pub use read_reply::ReplyError;
pub use reply::{Answer, Reply, Status};
pub use verb::Verb;
pub use words::CommandError;
