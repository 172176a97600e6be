//! What the dice and the players did to a game: luck, loss and its reasons, and rollouts.

mod effort;
mod insights;
mod loss;
pub mod luck;
mod playout;
mod possible;
mod puzzle;
mod reason;
mod review;
mod reviewer;
mod rollout;
mod sameness;

#[cfg(test)]
mod tests;

pub use effort::{Effort, MOST_DEPTH, Scrutiny};
pub use insights::{Finding, Insights, Phase, Slice, Weakness};
pub use loss::{Class, Judge, Judgement};
pub use possible::possible_lead;
pub use puzzle::Puzzle;
pub use reason::{Reason, ReasonKind, Threat, threats};
pub use review::{Account, Examination, Review, ReviewedTurn};
pub use reviewer::Reviewer;
pub use rollout::{Rollout, RolloutSettings, Trial, roll_out};
pub use sameness::{Fingerprint, player};
