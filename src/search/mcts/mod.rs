//! Monte Carlo tree search over the evaluation, for the game without dice.
//!
//! With no dice to average out its errors, a deep max^n search trusts one narrow line in which three
//! rivals choose between near equals just as it would. This search instead simulates many lines and
//! takes their mean. At each position the mover picks the move with the best mean so far, plus a bonus
//! for a high prior and few visits (PUCT). A simulation ends at the first new position, which it adds to
//! the tree; the net's policy picks the few moves that are worth evaluating there.
//!
//! The tree lives in the table, so it is shared by transposed lines, by threads and by later searches,
//! and never outgrows `Hash`.

mod expansion;
mod full_looks;
mod node;
mod proof;
mod simulation;
mod visits;

pub use full_looks::FullLooks;
#[cfg(test)]
pub use node::{Edge, Node};
pub use proof::is_best_possible;
pub use simulation::favourite;
pub use visits::search;
