//! What the dice and the players did to a game: luck, loss and rollouts.

mod chart;
mod loss;
pub mod luck;
mod playout;
mod review;
mod rollout;
mod share;

#[cfg(test)]
mod tests;

pub use chart::Chart;
pub use loss::{Class, Critic, Verdict};
pub use review::{Account, Review, ReviewedTurn, Reviewer};
pub use rollout::{Plan, Rollout, Trial, roll_out};
pub use share::all_cores;

/// Says whether to give up. It is asked often, and from several threads.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What stands for one point or one win in a `stats::Sample`, which adds whole numbers.
pub const ONE: i64 = 1_000_000;

/// Points or wins in units of [`ONE`].
pub fn fixed(value: f32) -> i64 {
    (value * ONE as f32) as i64
}
