//! What the dice and the simulators did to a game: luck, loss and rollouts.

mod loss;
pub mod luck;
mod playout;
mod review;
mod rollout;

#[cfg(test)]
mod tests;

pub use loss::{Class, Critic, Judgement};
pub use review::{Account, Review, ReviewedTurn, Reviewer};
pub use rollout::{Rollout, RolloutSettings, Trial, roll_out};
