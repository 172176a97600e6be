//! All that the library promises: types of its own over the private modules, which are thus free
//! to change.

mod board;
mod diagram;
mod engine;
mod error;
mod forecast;
pub mod learning;
mod net;
mod position;
mod record;
mod review;
mod threads;
mod variant;

pub use board::{Kind, Move, Piece, Seat, Square, Turn};
pub use engine::{Analysis, Engine, Limits, Line, Stopper};
pub use error::Error;
pub use forecast::Forecast;
pub use net::Net;
pub use position::{Ending, Outcome, Position, Step};
pub use record::{Record, Records};
pub use review::{Account, Grade, Review, ReviewedTurn};
pub use variant::{Dice, DiceRng, Variant};
