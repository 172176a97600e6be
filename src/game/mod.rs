//! The rules of the game: bitboards, pieces, dice, positions, turns, endings, hashing and perft.

pub mod attacks;
mod bitboard;
mod board;
mod dice;
mod ending;
#[expect(clippy::module_inception, reason = "it holds the type `Game`")]
mod game;
mod historic;
mod history;
mod kings_taken;
mod modern;
mod partial;
mod perft;
mod piece;
mod position;
mod rng;
mod roll;
mod rules;
mod setup;
mod square;
mod step;
mod turn;
mod variant;
mod zobrist;

#[cfg(test)]
mod modern_tests;
#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;

pub use bitboard::Bitboard;
pub use board::Board;
pub use dice::{Dice, DiceError};
pub use ending::Ending;
pub use game::{Game, Played};
pub use history::History;
pub use kings_taken::{KingsTaken, THREE_KINGS_POINTS};
pub use partial::{IllegalTurn, PartialTurn};
pub use perft::perft;
pub use piece::{Kind, KindSet, Piece, Seat, SeatSet};
pub use position::{Position, lead, places, win_shares};
pub use rng::Rng;
pub use roll::{Die, Roll, RollSet};
pub use rules::{Family, Rules};
pub use setup::{Setup, SetupError};
pub use square::Square;
pub use step::Step;
pub use turn::{MOST_MOVES, Move, Turn};
pub use variant::Variant;
pub use zobrist::mix;
