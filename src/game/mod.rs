//! The rules of the game: bitboards, pieces, dice, positions, turns, endings, hashing and perft.
//!
//! Nothing here reads or writes the notation, looks at a clock or starts a thread.

pub mod attacks;
mod bitboard;
mod board;
mod cup;
mod dice;
mod history;
mod partial;
mod perft;
mod piece;
mod position;
mod setup;
mod square;
mod step;
mod turn;
mod variant;
mod zobrist;

#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use board::Board;
pub use cup::Cup;
pub use dice::{Dice, DiceError, Die, Roll, RollSet};
pub use history::{Game, Played};
pub use partial::{IllegalTurn, PartialTurn};
pub use perft::perft;
pub use piece::{Kind, KindSet, Piece, Seat};
pub use position::{Ending, KingsTaken, Position, QUIET_LIMIT, lead};
pub use setup::{Setup, SetupError};
pub use square::Square;
pub use step::Step;
pub use turn::{Move, Turn};
pub use variant::Variant;
pub use zobrist::mix;
