//! Turns, dice and positions as text: `nom` parsers, and `Display` for the types of `game`.

mod fen;
mod names;
mod turn;
mod wording;

#[cfg(test)]
mod tests;

pub use fen::{FenError, parse_board, parse_fen};
pub use names::{UnknownName, parse_piece, parse_square};
pub use turn::{TurnError, parse_dice, parse_played};
pub use wording::{Quoted, counted};
