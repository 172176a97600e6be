//! Monte Carlo tree search over the evaluation, for the game without dice.
//!
//! With no dice to average out its errors, a deep max^n search trusts one narrow line in which
//! three rivals choose between near equals just as it would. This search instead simulates many lines
//! and takes their mean. At each position the mover picks the move with the best mean so far, plus
//! a bonus for a good static score and few visits (PUCT). A simulation ends at the first new position,
//! which it adds to the tree. The tree lives in the table, so it is shared by transposed lines, by
//! threads and by later searches, and never outgrows `Hash`.

mod node;
mod simulation;

#[cfg(test)]
pub use node::Node;
pub use simulation::{favourite, is_exhausted, pooled, value};
