//! Which positions share a table.

use arrayvec::ArrayVec;

use super::MOST_PIECES;
use super::stakes::Stakes;
use crate::game::{Bitboard, Kind, Piece, Position, Seat, Square, Variant};

/// The squares of a phase's pieces, in the order of its members.
pub type Squares = [Square; MOST_PIECES];

/// A piece, as far as its phase knows it. Members are sorted by these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member {
    pub range: Range,
    army: u8,
    pub kind: Kind,
}

/// Where a piece can stand within its phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Range {
    Board,
    /// The eight squares that a boat can reach, by the lowest of them.
    Course(Square),
    /// A pawn, with the seat that gives its direction.
    Fixed(Square, Seat),
}

impl Range {
    fn of(piece: Piece, square: Square) -> Self {
        match piece.kind() {
            Kind::Pawn => Self::Fixed(square, piece.seat()),
            Kind::Boat => Self::Course(course(square).first().unwrap_or(square)),
            _ => Self::Board,
        }
    }

    pub fn squares(self) -> Bitboard {
        match self {
            Self::Board => !Bitboard::EMPTY,
            Self::Course(square) => course(square),
            Self::Fixed(square, _) => Bitboard::of(square),
        }
    }
}

fn course(boat: Square) -> Bitboard {
    let every_fourth = |shift: u8| {
        let corner = Square::new((boat.file() + shift) % 4, (boat.rank() + shift) % 4);
        Bitboard(0x11_0000_0011 << corner.index())
    };
    every_fourth(0) | every_fourth(2)
}

/// All that the values of a table depend on. It names no seat but by a pawn's direction, so that one
/// table serves any seats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phase {
    pub variant: Variant,
    /// Officers first.
    pub members: ArrayVec<Member, MOST_PIECES>,
    stakes: Stakes,
}

/// What a phase leaves out: whose its armies are, and the scores.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The seat of each army, in the order of play. The first moves when no turn has been quiet.
    pub armies: ArrayVec<Seat, 4>,
    pub points: [u16; 4],
    /// The seat that plays for first place, and not for its lead.
    pub plays_to_win: Option<Seat>,
}

/// Where the value of a position is found.
#[derive(Clone)]
pub struct Address {
    pub phase: Phase,
    pub seating: Seating,
    /// In the order of the phase's members.
    pub pieces: ArrayVec<Piece, MOST_PIECES>,
    pub squares: Squares,
}

impl Address {
    /// For an unfinished historic game of at most [`MOST_PIECES`] pieces.
    pub fn of(position: &Position, plays_to_win: Option<Seat>) -> Self {
        let seats = (0..4).map(|steps| position.seat().plus(steps));
        let mut armies: ArrayVec<Seat, 4> = seats.filter(|&it| position.is_playing(it)).collect();
        let turns_since_first = usize::from(position.quiet_turns()) % armies.len();
        armies.rotate_right(turns_since_first);

        let mut placed = ArrayVec::<_, MOST_PIECES>::new();
        for (army, &seat) in (0..).zip(&armies) {
            for square in position.board().army(seat) {
                let Some(piece) = position.board().at(square) else { continue };
                let member = Member { range: Range::of(piece, square), army, kind: piece.kind() };
                placed.push((member, piece, square));
            }
        }
        placed.sort_unstable_by_key(|&(member, ..)| member);

        let plays_to_win = plays_to_win.filter(|seat| armies.contains(seat));
        let stakes = Stakes::of(position, &armies, plays_to_win);
        let members = placed.iter().map(|&(member, ..)| member).collect();
        Self {
            phase: Phase { variant: position.variant(), members, stakes },
            seating: Seating { armies, points: position.points(), plays_to_win },
            pieces: placed.iter().map(|&(_, piece, _)| piece).collect(),
            squares: std::array::from_fn(|index| placed[index.min(placed.len() - 1)].2),
        }
    }
}
