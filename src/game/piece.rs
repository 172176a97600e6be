//! Seats, kinds of piece, and pieces.

use std::num::NonZeroU8;

/// One of the four players, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    Red,
    Blue,
    Yellow,
    Green,
}

impl Seat {
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Yellow, Self::Green];

    pub const fn index(self) -> usize {
        self as usize
    }

    /// The seat `steps` places further clockwise.
    pub const fn plus(self, steps: usize) -> Self {
        Self::from_index(self.index() + steps)
    }

    /// How many places clockwise of `other` this seat sits, from 0 to 3.
    pub const fn after(self, other: Self) -> usize {
        (self.index() + 4 - other.index()) % 4
    }

    /// The seat with this index, counted round the table.
    pub const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::Red,
            1 => Self::Blue,
            2 => Self::Yellow,
            _ => Self::Green,
        }
    }

    pub const fn name(self) -> &'static str {
        ["Red", "Blue", "Yellow", "Green"][self.index()]
    }
}

/// A way of moving. What a kind scores is a matter of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Pawn,
    Boat,
    Horse,
    Elephant,
    King,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Pawn, Self::Boat, Self::Horse, Self::Elephant, Self::King];
    /// The kinds of which a seat has at most one.
    pub const OFFICERS: [Self; 4] = [Self::Boat, Self::Horse, Self::Elephant, Self::King];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn name(self) -> &'static str {
        ["pawn", "boat", "horse", "elephant", "king"][self.index()]
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindSet(u8);

impl KindSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(0b11111);

    pub const fn of(kind: Kind) -> Self {
        Self(1 << kind.index())
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind.index() & 1 != 0
    }
}

/// A seat's piece. It takes one byte, also inside an `Option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    pub const fn new(seat: Seat, kind: Kind) -> Self {
        Self(NonZeroU8::new((kind as u8 + 1) << 2 | seat as u8).expect("kinds are counted from 1"))
    }

    /// The indices of the seat and the kind, with no branch. They mean nothing for `None`.
    #[inline(always)]
    pub(super) fn indices(piece: Option<Self>) -> (usize, usize) {
        (Self::code(piece) % 4, (Self::code(piece) / 4).wrapping_sub(1))
    }

    /// A number below 32 for each piece, and 0 for none.
    #[inline(always)]
    pub const fn code(piece: Option<Self>) -> usize {
        match piece {
            Some(piece) => piece.0.get() as usize % 32,
            None => 0,
        }
    }

    pub const fn seat(self) -> Seat {
        Seat::from_index(self.0.get() as usize)
    }

    pub const fn kind(self) -> Kind {
        match self.0.get() >> 2 {
            1 => Kind::Pawn,
            2 => Kind::Boat,
            3 => Kind::Horse,
            4 => Kind::Elephant,
            _ => Kind::King,
        }
    }
}
