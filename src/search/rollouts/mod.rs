//! The search with dice: a race of truncated rollouts.
//!
//! A rollout plays on from a turn of the root, each seat looking one turn ahead. At every position it
//! finds the best turn for all ten rolls. Their mean less the static forecast is the *residual*: what
//! one more turn shows the evaluation to have missed, with none of the luck of the dice in it. A turn is
//! worth its static forecast plus the mean residual at each ply, so more rollouts make it surer, and
//! longer ones see further.
//!
//! All turns get the same dice, and those that fall behind get fewer rollouts.

mod line;
mod race;

pub use race::search;
