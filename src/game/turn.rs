//! Moves and turns.

use super::Square;

/// One piece going from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

/// All that a seat does with one throw: zero, one or two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn([Option<Move>; 2]);

impl Turn {
    pub const PASS: Self = Self([None; 2]);

    pub const fn single(only: Move) -> Self {
        Self([Some(only), None])
    }

    pub const fn double(first: Move, second: Move) -> Self {
        Self([Some(first), Some(second)])
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.0.into_iter().flatten()
    }

    /// This turn with one more move; it must have room for it.
    pub(super) fn then(self, next: Move) -> Self {
        match self.0[0] {
            None => Self::single(next),
            Some(first) => Self::double(first, next),
        }
    }
}
