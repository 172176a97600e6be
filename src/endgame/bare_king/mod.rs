//! A bare king in `modern`, against the only other seat that lives.
//!
//! Dead pieces and scores are too many for tables, but a small search backwards from the king's capture
//! proves most wins in a few milliseconds. Two of the hunter's pieces move, and all else stands still.

mod hunt;
mod hunter;
mod spare;

pub use hunter::{Hunter, is_won_hunt};

use crate::eval::Forecast;
use crate::game::{Bitboard, Kind, Position, Seat, Setup, Turn, attacks};

/// A king and a boat need fewer turns than this, those of the bare king included.
const TURNS_TO_WIN: u8 = 60;

/// The two seats of such an ending.
#[derive(Clone, Copy)]
struct Sides {
    hunter: Seat,
    prey: Seat,
}

impl Sides {
    #[inline(always)]
    fn of(position: &Position) -> Option<Self> {
        if position.out().len() != 2 || position.is_over() {
            return None;
        }
        let mut living = Seat::ALL.into_iter().filter(|&seat| position.is_playing(seat));
        let (one, other) = living.next().zip(living.next())?;
        match [one, other].map(|seat| position.board().army(seat).len() == 1) {
            [false, true] => Some(Self { hunter: one, prey: other }),
            [true, false] => Some(Self { hunter: other, prey: one }),
            _ => None,
        }
    }

    /// The end of the game if the king is taken, which is the same as if it resigned.
    fn won(self, position: &Position) -> Position {
        let setup = Setup { seat: self.prey, ..position.setup() };
        let turned = setup.validate(position.variant()).expect("both seats live");
        turned.after(Turn::RESIGN)
    }
}

fn dead_kings(position: &Position) -> Bitboard {
    position.board().of_kind(Kind::King) & !position.living()
}

/// The result, if a seat has a boat against a bare king that threatens nothing. With no dead pieces, a king
/// and a boat always win from there.
#[inline(always)]
pub fn presumed_win(position: &Position) -> Option<Forecast> {
    let sides = Sides::of(position)?;
    let board = position.board();
    let king = board.army(sides.prey).first()?;
    let near = attacks::of(board.at(king)?, king, Bitboard::EMPTY);
    let is_plain = board.has(sides.hunter, Kind::Rook)
        && (near & board.army(sides.hunter) | dead_kings(position)).is_empty()
        && position.quiet_turns_left() >= TURNS_TO_WIN;
    is_plain.then(|| Forecast::settled(&sides.won(position)))
}
