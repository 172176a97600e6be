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

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatSet(u8);

impl SeatSet {
    pub const EMPTY: Self = Self(0);

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= 1 << seat.index();
    }

    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// A bit for each seat, Red's lowest.
    pub const fn bits(self) -> u8 {
        self.0
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.index()))
    }
}

/// A way of moving. What a kind scores is a matter of the rules.
///
/// A game has five kinds. Each modern one takes the [index](Self::index) of a historic one, and with it
/// that one's place in every table and on the `Board`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Pawn,
    Boat,
    Horse,
    Elephant,
    King,
    Bishop = 8 + Self::Boat as isize,
    Knight,
    /// The modern game calls it the boat.
    Rook,
}

impl Kind {
    pub const HISTORIC: [Self; 5] =
        [Self::Pawn, Self::Boat, Self::Horse, Self::Elephant, Self::King];
    pub const MODERN: [Self; 5] = [Self::Pawn, Self::Bishop, Self::Knight, Self::Rook, Self::King];
    /// The historic kinds of which a seat has at most one.
    pub const OFFICERS: [Self; 4] = [Self::Boat, Self::Horse, Self::Elephant, Self::King];

    /// From 0 to 4: its place among the kinds of its game.
    pub const fn index(self) -> usize {
        self as usize % 8
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Pawn => "pawn",
            Self::Boat | Self::Rook => "boat",
            Self::Horse => "horse",
            Self::Elephant => "elephant",
            Self::King => "king",
            Self::Bishop => "bishop",
            Self::Knight => "knight",
        }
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

    /// A number below 32 for each piece of a game, and 0 for none.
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

    /// It is looked up, since a `match` becomes a jump that is hard to predict.
    pub const fn kind(self) -> Kind {
        const KINDS: [Kind; 16] = {
            let mut kinds = [Kind::King; 16];
            let mut index = 0;
            while index < 5 {
                kinds[Kind::HISTORIC[index] as usize + 1] = Kind::HISTORIC[index];
                kinds[Kind::MODERN[index] as usize + 1] = Kind::MODERN[index];
                index += 1;
            }
            kinds
        };
        KINDS[(self.0.get() >> 2) as usize % 16]
    }

    /// The [index](Kind::index) of its kind.
    #[inline(always)]
    pub(super) const fn kind_index(self) -> usize {
        ((self.0.get() >> 2) as usize - 1) % 8
    }
}
