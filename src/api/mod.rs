//! All that the library promises: types of its own over the private modules, which are thus free
//! to change.

mod board;
mod engine;
mod error;
mod forecast;
mod position;
mod record;
mod variant;

pub use board::{Kind, Move, Piece, Seat, Square, Turn};
pub use engine::{Analysis, Engine, Limits, Line, Stopper};
pub use error::Error;
pub use forecast::Forecast;
pub use position::{Ending, Outcome, Position, Step};
pub use record::{Record, Records};
pub use variant::{Dice, DiceRng, Variant};
