//! Where the pieces stand, and where they can go.

use super::{Bitboard, Kind, KindSet, Move, Piece, Seat, Square, attacks, zobrist};

/// The pieces on their squares. Any arrangement of one game's kinds is a board; a `Position` is a legal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    seats: [Bitboard; 4],
    kinds: [Bitboard; 5],
    squares: [Option<Piece>; 64],
    hash: u64,
}

/// What a historic pawn becomes along its far edge, from its seat's left.
const LINES: [Kind; 8] = {
    use Kind::{Boat, Elephant, Horse, King};
    [Boat, Horse, Elephant, King, King, Elephant, Horse, Boat]
};

impl Board {
    pub const EMPTY: Self = Self {
        seats: [Bitboard::EMPTY; 4],
        kinds: [Bitboard::EMPTY; 5],
        squares: [None; 64],
        hash: 0,
    };

    /// `officers` stand along each seat's own edge, from its left.
    pub fn start(officers: [Kind; 4]) -> Self {
        let mut board = Self::EMPTY;
        for seat in Seat::ALL {
            for square in Square::all() {
                let seen = square.seen_from(seat);
                match (usize::from(seen.file()), seen.rank()) {
                    (line @ 0..4, 0) => board.put(square, Piece::new(seat, officers[line])),
                    (0..4, 1) => board.put(square, Piece::new(seat, Kind::Pawn)),
                    _ => {}
                }
            }
        }
        board
    }

    #[inline(always)]
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// The indices of the seat and the kind of the piece on a square, which must not be empty.
    #[inline(always)]
    pub fn indices_at(&self, square: Square) -> (usize, usize) {
        Piece::indices(self.at(square))
    }

    /// The squares on which another board has another piece, or none.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let seats = self.seats.iter().zip(&other.seats);
        let all = seats.chain(self.kinds[1..].iter().zip(&other.kinds[1..]));
        all.fold(Bitboard::EMPTY, |squares, (&here, &there)| squares | here ^ there)
    }

    pub fn armies(&self) -> [Bitboard; 4] {
        self.seats
    }

    pub fn army(&self, seat: Seat) -> Bitboard {
        self.seats[seat.index()]
    }

    pub fn of_kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind.index()]
    }

    pub fn pieces(&self, seat: Seat, kind: Kind) -> Bitboard {
        self.army(seat) & self.of_kind(kind)
    }

    pub fn has(&self, seat: Seat, kind: Kind) -> bool {
        !self.pieces(seat, kind).is_empty()
    }

    pub fn occupied(&self) -> Bitboard {
        self.seats[0] | self.seats[1] | self.seats[2] | self.seats[3]
    }

    /// Every piece with its square, lowest square first.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self.occupied().into_iter();
        squares.filter_map(|square| Some((square, self.at(square)?)))
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Sets a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, square: Square, piece: Piece) {
        debug_assert!(self.at(square).is_none());
        self.squares[square.index()] = Some(piece);
        self.toggle(square, piece);
    }

    /// Lifts whatever stands on a square.
    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.squares[square.index()].take()?;
        self.toggle(square, piece);
        Some(piece)
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.seats[piece.seat().index()] ^= Bitboard::of(square);
        self.kinds[piece.kind_index()] ^= Bitboard::of(square);
        self.hash ^= zobrist::piece(piece, square);
    }

    /// The squares to which `piece`, standing on `from`, can move.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square) -> Bitboard {
        attacks::targets(piece, from, self.occupied(), self.army(piece.seat()))
    }

    /// Visits each of `seat`'s pieces of the given kinds, with the squares that it can move to.
    #[inline(always)]
    pub fn for_each_mover(
        &self,
        seat: Seat,
        kinds: KindSet,
        mut visit: impl FnMut(Kind, Square, Bitboard),
    ) {
        // Spelled out, so that each kind gets code of its own with no branch on the kind.
        macro_rules! visit_kinds {
            ($($kind:expr),*) => {$(
                if kinds.contains($kind) {
                    for from in self.pieces(seat, $kind) {
                        // The other modern kinds move as the historic ones do whose place they take.
                        let bishop = Piece::new(seat, Kind::Bishop);
                        if $kind == Kind::Boat && self.at(from) == Some(bishop) {
                            visit(Kind::Bishop, from, self.targets(bishop, from));
                        } else {
                            visit($kind, from, self.targets(Piece::new(seat, $kind), from));
                        }
                    }
                }
            )*};
        }
        visit_kinds!(Kind::Pawn, Kind::Boat, Kind::Horse, Kind::Elephant, Kind::King);
    }

    pub fn for_each_move(&self, seat: Seat, kinds: KindSet, mut visit: impl FnMut(Move)) {
        self.for_each_mover(seat, kinds, |_, from, targets| {
            targets.into_iter().for_each(|to| visit(Move { from, to }));
        });
    }

    pub fn count_moves(&self, seat: Seat, kinds: KindSet) -> usize {
        let mut count = if kinds.contains(Kind::Pawn) { self.count_pawn_moves(seat) } else { 0 };
        self.for_each_mover(seat, kinds, |kind, _, targets| {
            count += if kind == Kind::Pawn { 0 } else { targets.len() };
        });
        count
    }

    /// All pawns at once. The two sides are counted apart, as two pawns may attack one piece.
    #[inline(always)]
    fn count_pawn_moves(&self, seat: Seat) -> usize {
        let (ahead, occupied) = (self.pieces(seat, Kind::Pawn).forward(seat), self.occupied());
        let captures = |side| ahead.forward(seat.plus(side)) & (occupied ^ self.army(seat));
        (ahead & !occupied | captures(1)).len() + captures(3).len()
    }

    /// The squares of the two lines on which `seat`'s pawns promote to `kind`.
    #[inline(always)]
    pub fn lines_of(seat: Seat, kind: Kind) -> Bitboard {
        let (near, far) = (kind.index() - 1, 8 - kind.index());
        Bitboard(match seat {
            Seat::Red | Seat::Yellow => Bitboard::FILE_A.0 << near | Bitboard::FILE_A.0 << far,
            Seat::Blue | Seat::Green => 0xff << (8 * near) | 0xff << (8 * far),
        })
    }

    /// What a pawn of `seat` on the line through `square` promotes to.
    pub fn promotion(seat: Seat, square: Square) -> Kind {
        LINES[usize::from(square.seen_from(seat).file())]
    }

    /// The pawn of `seat` that must now become a `kind`: the first one that waits for it, if
    /// the seat has none.
    #[inline(always)]
    pub fn due_promotion(&self, seat: Seat, kind: Kind) -> Option<Square> {
        let waiting = self.pieces(seat, Kind::Pawn) & Bitboard::far_edge(seat);
        if waiting.is_empty() || kind == Kind::Pawn || self.has(seat, kind) {
            return None;
        }
        (waiting & Self::lines_of(seat, kind)).first()
    }
}
