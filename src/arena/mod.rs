//! Games between engines: who sits where, the dice, the clocks and the forfeits.

mod clock;
mod deal;
mod openings;
mod seating;
mod table;
mod terms;

pub use deal::Deal;
pub use openings::{Openings, OpeningsError};
pub use seating::Seating;
pub use table::{Finished, Halt, Table};
pub use terms::{Entrant, Terms};
