//! Who attacks what.

use crate::game::{Bitboard, Board, Kind, Piece, Seat, attacks};

/// The squares that each seat attacks in one move.
pub struct Threats {
    by_kind: [[Bitboard; 5]; 4],
    by_seat: [Bitboard; 4],
}

impl Threats {
    #[inline(always)]
    pub fn on(board: &Board) -> Self {
        let occupied = board.occupied();
        let mut threats = Self { by_kind: Default::default(), by_seat: Default::default() };
        for seat in Seat::ALL {
            let pawns = attacks::pawns(seat, board.pieces(seat, Kind::Pawn));
            let boat = officer(board, seat, Kind::Boat, occupied);
            let horse = officer(board, seat, Kind::Horse, occupied);
            let elephant = officer(board, seat, Kind::Elephant, occupied);
            let king = officer(board, seat, Kind::King, occupied);
            threats.by_kind[seat.index()] = [pawns, boat, horse, elephant, king];
            threats.by_seat[seat.index()] = pawns | boat | horse | elephant | king;
        }
        threats
    }

    #[inline(always)]
    pub fn by_kind(&self, seat: Seat, kind: Kind) -> Bitboard {
        self.by_kind[seat.index()][kind.index()]
    }

    #[inline(always)]
    pub fn by(&self, seat: Seat) -> Bitboard {
        self.by_seat[seat.index()]
    }

    /// The squares that any of the other three seats attacks.
    #[inline(always)]
    pub fn against(&self, seat: Seat) -> Bitboard {
        self.by(seat.plus(1)) | self.by(seat.plus(2)) | self.by(seat.plus(3))
    }
}

#[inline(always)]
fn officer(board: &Board, seat: Seat, kind: Kind, occupied: Bitboard) -> Bitboard {
    match board.pieces(seat, kind).first() {
        Some(from) => attacks::of(Piece::new(seat, kind), from, occupied),
        None => Bitboard::EMPTY,
    }
}
