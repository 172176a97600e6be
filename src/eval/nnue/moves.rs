//! What the policy is told about a move, with the board turned to put the mover in Red's place.
//!
//! The modern kinds stand in the places of the historic ones, by `Kind::index`.
//!
//! A change of meaning here changes `FeatureSet::hash`, and stored nets then need a migration.

use std::hint::select_unpredictable;

use crate::eval::Threats;
use crate::game::{Bitboard, Board, Kind, KindSet, Move, Piece, Position, Seat, Square, attacks};

/// Each of these is by the kind that moves, and by what its name or comment says.
const FROM: usize = 0;
const TO: usize = FROM + 5 * 64;
/// The seat and kind of the piece that is captured, if any.
const VICTIM: usize = TO + 5 * 64;
/// The set of seats that attack the square left × guarded.
const DANGER_LEFT: usize = VICTIM + 5 * 16;
/// The same for the square reached × a pawn or a boat is among the attackers.
const DANGER_MET: usize = DANGER_LEFT + 5 * 16;
/// The dearest piece that it newly attacks × guarded × it attacks more than one.
const THREAT: usize = DANGER_MET + 5 * 32;
/// The dearest piece of its own that is under attack and that it newly guards × it frees or blocks
/// the line of an elephant, its own or another's.
const COVER: usize = THREAT + 5 * 64;
pub const MOVE_FEATURES: usize = COVER + 5 * 6 * 16;

/// One feature of each group.
pub type MoveFeatures = [u16; 7];

/// Visits the mover's moves in the order in which the board lists them. Each kind gets code of its own.
#[inline(always)]
pub fn for_each_move(position: &Position, mut visit: impl FnMut(Move, MoveFeatures)) {
    let around = Surroundings::of(position);
    position.board().for_each_mover(
        position.seat(),
        KindSet::ALL,
        #[inline(always)]
        |kind, from, targets| {
            for to in targets {
                visit(Move { from, to }, around.features(kind, Move { from, to }));
            }
        },
    );
}

/// What all moves of a position have in common.
struct Surroundings<'a> {
    board: &'a Board,
    seat: Seat,
    /// The pieces that are worth points.
    prizes: Bitboard,
    threats: Threats,
    /// The pieces that their own seat guards.
    guarded: Bitboard,
    /// The squares that the others' pawns and leaping boats attack, and that their sliding pieces do.
    cheaply_attacked: Bitboard,
    elephant_lines: Bitboard,
    /// For each kind, the squares that the mover's other kinds attack.
    support: [Bitboard; 5],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    fn of(position: &'a Position) -> Self {
        let (board, seat) = (position.board(), position.seat());
        let (kinds, prizes) =
            (position.rules().kinds, position.living() | board.of_kind(Kind::King));
        let threats = Threats::on(position);
        let [mut guarded, mut cheaply_attacked, mut elephant_lines] = [Bitboard::EMPTY; 3];
        for other in [seat.plus(1), seat.plus(2), seat.plus(3)] {
            guarded |= board.army(other) & threats.by(other);
            let (pawns, boats) =
                (threats.by_kind(other, Kind::Pawn), threats.by_kind(other, Kind::Boat));
            let (cheap, long) = if kinds.contains(&Kind::Bishop) {
                (pawns, boats)
            } else {
                (pawns | boats, Bitboard::EMPTY)
            };
            cheaply_attacked |= cheap;
            elephant_lines |= long | threats.by_kind(other, Kind::Elephant);
        }
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for kind in Kind::HISTORIC {
            twice |= once & threats.by_kind(seat, kind);
            once |= threats.by_kind(seat, kind);
        }
        let mut support = [once; 5];
        for kind in Kind::OFFICERS {
            support[kind.index()] = twice | once & !threats.by_kind(seat, kind);
        }
        Self { board, seat, prizes, threats, guarded, cheaply_attacked, elephant_lines, support }
    }

    #[inline(always)]
    fn features(&self, kind: Kind, Move { from, to }: Move) -> MoveFeatures {
        let Self { board, seat, threats, .. } = self;
        let own = board.army(*seat);
        let bit = |squares: Bitboard, square: Square| usize::from(squares.contains(square));
        let danger = |square| {
            let by = |steps: usize| bit(threats.by(seat.plus(steps)), square) << steps;
            by(1) + by(2) + by(3) + bit(self.support[kind.index()], square)
        };
        let occupied = board.occupied() ^ Bitboard::of(from);
        let newly = attacks::of(Piece::new(*seat, kind), to, occupied)
            & occupied
            & self.prizes
            & !threats.by_kind(*seat, kind);
        let (prey, wards) = (newly & !own, newly & own & threats.against(*seat));
        let target = self.dearest(prey);
        let threat = 4 * self.victim(target)
            + 2 * usize::from(!(target & self.guarded).is_empty())
            + usize::from(prey != target);
        let ward = self.code(self.dearest(wards)) / 4;
        let lines = |squares| 2 * bit(squares, from) + bit(squares, to);
        let cover = 4 * lines(threats.by_kind(*seat, Kind::Elephant)) + lines(self.elephant_lines);
        let kind = kind.index();
        [
            FROM + 64 * kind + from.seen_from(*seat).index(),
            TO + 64 * kind + to.seen_from(*seat).index(),
            VICTIM + 16 * kind + self.victim(Bitboard::of(to) & self.prizes),
            DANGER_LEFT + 16 * kind + danger(from),
            DANGER_MET + 32 * kind + 16 * bit(self.cheaply_attacked, to) + danger(to),
            THREAT + 64 * kind + threat,
            COVER + 16 * (6 * kind + ward) + cover,
        ]
        .map(|feature| feature as u16)
    }

    /// The square of the dearest of these pieces, if there is one.
    #[inline(always)]
    fn dearest(&self, pieces: Bitboard) -> Bitboard {
        let mut dearest = pieces;
        for kind in Kind::OFFICERS {
            let of_kind = pieces & self.board.of_kind(kind);
            dearest = select_unpredictable(of_kind.is_empty(), dearest, of_kind);
        }
        Bitboard(dearest.0 & dearest.0.wrapping_neg())
    }

    /// The [`Piece::code`] of the one piece in a set, or 0.
    #[inline(always)]
    fn code(&self, piece: Bitboard) -> usize {
        let found = self.board.at(Square::from_index(piece.0.trailing_zeros() as usize % 64));
        select_unpredictable(piece.is_empty(), 0, Piece::code(found))
    }

    /// From 1 to 15 for another seat's piece, and 0 for none.
    #[inline(always)]
    fn victim(&self, piece: Bitboard) -> usize {
        let code = self.code(piece);
        let place = Seat::from_index(code).after(self.seat);
        select_unpredictable(code == 0, 0, (5 * place + code / 4).wrapping_sub(5))
    }
}
