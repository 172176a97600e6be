//! The subcommands `review` and `rollout`.

mod annotate;
mod args;
mod diagram;
mod error;
mod html;
mod json;
mod players;
mod rollout;
mod run;
mod sheet;
mod table;
mod target;
mod terminal;

pub use args::{ReviewArgs, RolloutArgs};
