//! Who attacks what.

use crate::game::{Bitboard, Kind, Piece, Position, Seat, attacks};

/// The squares that each living seat attacks in one move.
pub struct Threats {
    by_kind: [[Bitboard; 5]; 4],
    by_seat: [Bitboard; 4],
}

impl Threats {
    #[inline(always)]
    pub fn on(position: &Position) -> Self {
        let (board, living) = (position.board(), position.living());
        let (occupied, has_bishops) =
            (board.occupied(), position.rules().kinds.contains(&Kind::Bishop));
        let mut threats = Self { by_kind: Default::default(), by_seat: Default::default() };
        for seat in Seat::ALL {
            let of = |kind| {
                officers(board.pieces(seat, kind) & living, Piece::new(seat, kind), occupied)
            };
            let pawns = attacks::pawns(seat, board.pieces(seat, Kind::Pawn) & living);
            let boat = if has_bishops { of(Kind::Bishop) } else { of(Kind::Boat) };
            let (horse, elephant, king) = (of(Kind::Horse), of(Kind::Elephant), of(Kind::King));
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
fn officers(squares: Bitboard, piece: Piece, occupied: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for from in squares {
        attacked |= attacks::of(piece, from, occupied);
    }
    attacked
}
