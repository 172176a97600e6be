//! Endings, solved exactly.
//!
//! Captures and pawn moves cannot be undone, so they cut an ending of the historic game into *phases*.
//! Within a phase only officers move, and the count of quiet turns rises until it ends the game. So a
//! phase is solved backwards from that end, one *layer* of values for each count.
//!
//! | file | job |
//! | --- | --- |
//! | `phase`, `stakes` | which positions share a table |
//! | `layout`, `table`, `value` | where a position stands in it, and what is stored there |
//! | `exits` | the turns that leave a phase |
//! | `moves`, `induction`, `chain` | the quiet turns, the step from one layer to the next, and the layers that are kept |
//! | `solver`, `cost`, `progress` | which tables are made and kept, and how work is broken off |
//! | `bare_king` | the one ending of `modern` that is solved |

mod bare_king;
mod chain;
mod cost;
mod exits;
mod induction;
mod layout;
mod moves;
mod phase;
mod progress;
mod solver;
mod stakes;
mod table;
mod value;

#[cfg(test)]
mod tests;

pub use bare_king::{is_won_hunt, presumed_win};
pub use cost::Cost;
pub use solver::{Solved, Solver};
pub use table::Solution;

/// Endings of so few pieces are solved whatever the limits of depth and nodes.
pub const FEW_PIECES: usize = 3;
/// No ending of more is ever solved.
pub const MOST_PIECES: usize = 8;

/// Says whether to break off. What is finished by then is kept.
type Stop<'a> = &'a dyn Fn() -> bool;

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    Stopped,
    TooLarge,
}

/// Runs a closure, which must be inlined, with the widest vectors that the processor has. No number changes.
#[inline(always)]
fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}
