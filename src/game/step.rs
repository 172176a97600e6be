//! What one move did, for those who show it.

use arrayvec::ArrayVec;

use super::{Bitboard, Board, Kind, Move, Piece, Square};

/// The pieces that a move took and made, each list lowest square first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// At most four: three boats in a triumph, and the piece on the landing square.
    pub captures: ArrayVec<(Square, Piece), 4>,
    /// The new pieces, of the mover or of the seats that lost one.
    pub promotions: ArrayVec<(Square, Piece), 4>,
}

impl Step {
    pub(super) fn between(before: &Board, made: Move, after: &Board) -> Self {
        let mut step = Self::default();
        let Some(mover) = before.at(made.from) else { return step };
        let prey = before.occupied() & !before.army(mover.seat());
        let survivors = after.occupied() & !after.army(mover.seat());
        for square in prey & !survivors {
            step.captures.extend(before.at(square).map(|piece| (square, piece)));
        }
        let mut pawns = before.of_kind(Kind::Pawn) & survivors;
        if mover.kind() == Kind::Pawn {
            pawns |= Bitboard::of(made.to);
        }
        for square in pawns & !after.of_kind(Kind::Pawn) {
            step.promotions.extend(after.at(square).map(|piece| (square, piece)));
        }
        step
    }
}
