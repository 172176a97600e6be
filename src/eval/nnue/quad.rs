//! A bitboard or a number for each of the four seats, in one vector, and their attacks.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use pulp::cast;

use super::simd::Simd;
use crate::game::Bitboard;

const NOT_A: u64 = !Bitboard::FILE_A.0;
const NOT_H: u64 = !Bitboard::FILE_H.0;

/// By [`Seat::index`](crate::game::Seat::index).
#[derive(Clone, Copy)]
pub struct Quad<S: Simd>(S, S::Words);

macro_rules! operators {
    ($($operator:ident $name:ident $method:ident,)*) => {$(
        impl<S: Simd> $operator for Quad<S> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(self.0, self.0.$method(self.1, other.1))
            }
        }

        impl<S: Simd> $operator<u64> for Quad<S> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, all: u64) -> Self {
                self.$name(Self::new(self.0, [all; 4]))
            }
        }
    )*};
}

operators! {
    BitAnd bitand and,
    BitOr bitor or,
    BitXor bitxor xor,
    Add add sum,
    Shl shl shift_left,
    Shr shr shift_right,
}

impl<S: Simd> Not for Quad<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ !0
    }
}

/// A Kogge-Stone fill in one direction, through the empty squares.
macro_rules! ray {
    ($from:expr, $empty:expr, $shift:tt, $stride:literal, $inside:expr) => {{
        let open = $empty & $inside;
        let filled = $from | open & ($from $shift $stride);
        let open = open & (open $shift $stride);
        let filled = filled | open & (filled $shift (2 * $stride));
        let open = open & (open $shift (2 * $stride));
        let filled = filled | open & (filled $shift (4 * $stride));
        (filled $shift $stride) & $inside
    }};
}

impl<S: Simd> Quad<S> {
    #[inline(always)]
    pub fn new(simd: S, words: [u64; 4]) -> Self {
        Self(simd, cast(words))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 4] {
        cast(self.1)
    }

    /// Gives each seat the word of the seat after it.
    #[inline(always)]
    pub fn next_seat(self) -> Self {
        Self(self.0, self.0.rotate(self.1))
    }

    /// All ones where the word is zero, and else zero.
    #[inline(always)]
    pub fn none(self) -> Self {
        Self(self.0, self.0.equal(self.1, cast([0_u64; 4])))
    }

    /// `value` where the word is not zero, and else zero.
    #[inline(always)]
    pub fn then(self, value: u64) -> Self {
        !self.none() & value
    }

    /// A bit for each word that is not zero.
    #[inline(always)]
    pub fn seats(self) -> u64 {
        self.0.signs(self.none().1) ^ 0b1111
    }

    /// That of all four words.
    #[inline(always)]
    pub fn union(self) -> u64 {
        self.words().into_iter().fold(0, |all, word| all | word)
    }

    /// Gives each seat the union of the other three words.
    #[inline(always)]
    pub fn others(self) -> Self {
        let next = self.next_seat();
        next | (self | next).next_seat().next_seat()
    }

    #[inline(always)]
    pub fn times_three(self) -> Self {
        self + self + self
    }

    /// One step in the direction of each seat's pawns.
    #[inline(always)]
    pub fn forward(self) -> Self {
        let by = |words| Self::new(self.0, words);
        (self & by([!0, NOT_H, !0, NOT_A])) << by([8, 1, 0, 0]) >> by([0, 0, 8, 1])
    }

    #[inline(always)]
    fn one_file(self) -> Self {
        (self & NOT_H) << 1 | (self & NOT_A) >> 1
    }

    #[inline(always)]
    fn two_files(self) -> Self {
        (self & (NOT_H & NOT_H >> 1)) << 2 | (self & (NOT_A & NOT_A << 1)) >> 2
    }

    /// The squares that pawns on these squares attack. The next five do so for the other kinds.
    #[inline(always)]
    pub fn pawn(self) -> Self {
        let (ahead, along_files) = (self.forward(), Self::new(self.0, [!0, 0, !0, 0]));
        ahead.one_file() & along_files | (ahead << 8 | ahead >> 8) & !along_files
    }

    #[inline(always)]
    pub fn boat(self) -> Self {
        self.two_files() << 16 | self.two_files() >> 16
    }

    #[inline(always)]
    pub fn horse(self) -> Self {
        let (near, far) = (self.one_file(), self.two_files());
        near << 16 | near >> 16 | far << 8 | far >> 8
    }

    #[inline(always)]
    pub fn king(self) -> Self {
        let row = self.one_file() | self;
        self.one_file() | row << 8 | row >> 8
    }

    #[inline(always)]
    pub fn elephant(self, empty: Self) -> Self {
        ray!(self, empty, <<, 8, !0)
            | ray!(self, empty, >>, 8, !0)
            | ray!(self, empty, <<, 1, NOT_A)
            | ray!(self, empty, >>, 1, NOT_H)
    }

    #[inline(always)]
    pub fn bishop(self, empty: Self) -> Self {
        ray!(self, empty, <<, 9, NOT_A)
            | ray!(self, empty, >>, 9, NOT_H)
            | ray!(self, empty, <<, 7, NOT_H)
            | ray!(self, empty, >>, 7, NOT_A)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::eval::nnue::{Kernel, SimdPath};
    use crate::game::{Kind, Piece, Seat, attacks, samples};

    /// The attacks of each kind from these squares, through those.
    struct Attacks(u64, u64);

    impl Kernel for Attacks {
        type Output = [[u64; 4]; 6];

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (from, empty) = (Quad::new(simd, [self.0; 4]), Quad::new(simd, [self.1; 4]));
            [
                from.pawn(),
                from.boat(),
                from.horse(),
                from.elephant(empty),
                from.king(),
                from.bishop(empty),
            ]
            .map(Quad::words)
        }
    }

    proptest! {
        #![proptest_config(samples::seeded(100))]

        #[test]
        fn attacks_from_a_set_are_those_from_its_squares(squares: [u64; 3], occupied: [u64; 2]) {
            let (squares, occupied) = (squares[0] & squares[1] & squares[2], occupied[0] & occupied[1]);
            let kinds = [Kind::Pawn, Kind::Boat, Kind::Horse, Kind::Elephant, Kind::King, Kind::Bishop];
            let expected = kinds.map(|kind| Seat::ALL.map(|seat| {
                let of = |from| attacks::of(Piece::new(seat, kind), from, Bitboard(occupied)).0;
                Bitboard(squares).into_iter().map(of).fold(0, |all, one| all | one)
            }));
            for (name, path) in SimdPath::available() {
                prop_assert_eq!(path.run(Attacks(squares, !occupied)), expected, "{}", name);
            }
        }
    }
}
