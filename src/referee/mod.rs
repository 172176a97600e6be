//! Matches between engines: who sits where, the dice, the clocks, the forfeits and the result.

mod clock;
mod deal;
mod game;
mod openings;
mod pgnout;
mod rotation;
mod schedule;
mod score;
mod summary;
mod tally;
mod terms;
mod torn;

pub use game::{Finished, Halt, Referee};
pub use openings::{Openings, OpeningsError};
pub use pgnout::{Pgnout, PgnoutError, stored_srand};
pub use rotation::Rotation;
pub use schedule::{Fixture, Match};
pub use score::{ScoreError, names};
pub use summary::Summary;
pub use tally::Tally;
pub use terms::{Entrant, Terms};
