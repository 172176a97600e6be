//! What the dice and the players did to a game: luck, loss and its reasons, and rollouts.

mod insights;
mod loss;
pub mod luck;
mod playout;
mod possible;
mod reason;
mod review;
mod rollout;
mod sameness;

#[cfg(test)]
mod tests;

pub use insights::{Finding, Insights, Phase, Slice, Weakness};
pub use loss::{Class, Judge, Judgement};
pub use possible::possible_lead;
pub use reason::{Reason, ReasonKind};
pub use review::{Account, Review, ReviewedTurn, Reviewer};
pub use rollout::{Rollout, RolloutSettings, Trial, roll_out};
pub use sameness::{Fingerprint, player};
