//! All the games that the board holds: adding many, reviewing them, their puzzles and their openings.

mod batch;
mod held;
mod import;
mod openings;
mod practice;
mod schedule;

pub use batch::Batch;
pub use held::held_games;
pub use import::import;
pub use openings::{Continuation, Openings};
pub use practice::{Outcome, Practice};
pub use schedule::Progress;
