//! Moves and turns.

use super::Square;

/// The most that a seat can have: eight of its king, and 14 of each of seven modern boats.
pub const MOST_MOVES: usize = 106;

/// One piece going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

/// All that a seat does with one throw: zero, one or two moves, or its resignation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn([Option<Move>; 2]);

impl Turn {
    pub const PASS: Self = Self([None; 2]);
    /// It has no first move, and so no moves.
    pub const RESIGN: Self =
        Self([None, Some(Move { from: Square::new(0, 0), to: Square::new(1, 0) })]);

    pub const fn single(only: Move) -> Self {
        Self([Some(only), None])
    }

    pub const fn double(first: Move, second: Move) -> Self {
        Self([Some(first), Some(second)])
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.0.into_iter().map_while(|made| made)
    }

    /// Twelve bits for each move, which is never from a1 to a1. Files of self-play hold these.
    pub fn pack(self) -> u32 {
        let bits = |made: Move| (made.from.index() << 6 | made.to.index()) as u32;
        self.0[0].map_or(0, bits) | self.0[1].map_or(0, bits) << 12
    }

    pub fn unpack(bits: u32) -> Self {
        let square = |bits: u32| Square::from_index(bits as usize % 64);
        let made = |bits: u32| Move { from: square(bits >> 6), to: square(bits) };
        match bits {
            0 => Self::PASS,
            1..4096 => Self::single(made(bits)),
            4096 => Self::RESIGN,
            _ => Self::double(made(bits), made(bits >> 12)),
        }
    }

    /// This turn with one more move; it must have room for it.
    pub(super) fn then(self, next: Move) -> Self {
        match self.0[0] {
            None => Self::single(next),
            Some(first) => Self::double(first, next),
        }
    }
}
