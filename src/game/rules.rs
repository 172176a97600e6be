//! The rules of a variant, as a value.

use std::ops::RangeInclusive;

use super::{Kind, Roll};

pub struct Rules {
    /// The numbers on a die, if there are dice.
    pub faces: Option<RangeInclusive<u8>>,
    /// The rolls that differ, each with its chance: ten with dice, and [`Roll::FREE`] without.
    pub rolls: &'static [(Roll, f32)],
    pub moves_per_turn: usize,
    /// Whether a seat that has a move must make one.
    pub must_move: bool,
    /// By [`Kind::index`].
    pub(super) points: [u8; 5],
    /// The score for taking all three kings.
    pub three_kings_points: u8,
    /// This many turns in a row with no capture and no pawn move end the game.
    pub quiet_limit: u8,
}

impl Rules {
    pub(super) const LONG_DICE: Self = Self {
        faces: Some(2..=5),
        rolls: &Roll::chances([1, 1, 1, 1]),
        moves_per_turn: 2,
        must_move: false,
        points: [1, 2, 3, 4, 5],
        three_kings_points: 54,
        quiet_limit: 100,
    };
    pub(super) const CUBIC_DICE: Self =
        Self { faces: Some(1..=6), rolls: &Roll::chances([1, 1, 2, 2]), ..Self::LONG_DICE };
    pub(super) const NO_DICE: Self = Self {
        faces: None,
        rolls: &[(Roll::FREE, 1.0)],
        moves_per_turn: 1,
        must_move: true,
        ..Self::LONG_DICE
    };

    /// Whether dice are thrown before a turn.
    pub fn has_dice(&self) -> bool {
        self.faces.is_some()
    }

    /// What capturing a piece of this kind scores.
    #[inline(always)]
    pub fn points(&self, kind: Kind) -> u8 {
        self.points[kind.index()]
    }
}
