//! Sets of squares.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Seat, Square};

/// A set of squares: bit 0 is a1, bit 63 is h8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FILE_A: Self = Self(0x0101_0101_0101_0101);
    pub const FILE_H: Self = Self(Self::FILE_A.0 << 7);

    pub const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest square of the set.
    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::from_index(self.0.trailing_zeros() as usize))
        }
    }

    /// Whether it is four squares, two by two.
    pub fn is_block(self) -> bool {
        self.first().is_some_and(|corner| {
            corner.file() < 7 && corner.rank() < 7 && self.0 == 0x0303 << corner.index()
        })
    }

    /// The squares that a king reaches from any of these.
    #[inline(always)]
    pub const fn neighbours(self) -> Self {
        let beside = self.forward(Seat::Blue).0 | self.forward(Seat::Green).0;
        Self(beside | (beside | self.0) << 8 | (beside | self.0) >> 8)
    }

    /// The edge on which `seat`'s pawns promote.
    #[inline(always)]
    pub const fn far_edge(seat: Seat) -> Self {
        [Self(0xff << 56), Self::FILE_H, Self(0xff), Self::FILE_A][seat.index()]
    }

    /// Every square one step further in the direction of `seat`'s pawns.
    #[inline(always)]
    pub const fn forward(self, seat: Seat) -> Self {
        Self((self.0 & !Self::far_edge(seat).0).rotate_left([8, 1, 56, 63][seat.index()]))
    }
}

macro_rules! set_operator {
    ($name:ident, $method:ident, $operator:tt) => {
        impl $name for Bitboard {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0 $operator other.0)
            }
        }
    };
}

set_operator!(BitAnd, bitand, &);
set_operator!(BitOr, bitor, |);
set_operator!(BitXor, bitxor, ^);

impl BitOrAssign for Bitboard {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitXorAssign for Bitboard {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], lowest first.
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}
