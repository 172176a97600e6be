//! Games of a net against itself, with what its search found at each position: how they are played,
//! how they are stored, and the examples that they give to training.

mod examples;
pub mod format;
mod player;
mod solved;
mod starts;

#[cfg(test)]
mod tests;

pub use examples::{Example, Targets};
pub use player::{Player, SearchedGame};
pub use starts::Starts;
