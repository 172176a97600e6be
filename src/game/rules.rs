//! The rules of a variant, as a value.

use std::ops::RangeInclusive;

use super::{Kind, Roll};

/// What a capture and a promotion do, and how a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Armies outlive their kings, boats triumph, and pawns wait to replace an officer.
    Historic,
    /// Armies die with their kings, seats may resign, checks score, and repetition ends a game.
    Modern,
}

pub struct Rules {
    pub family: Family,
    /// By [`Kind::index`].
    pub kinds: [Kind; 5],
    /// Along each seat's own edge at the start, from its left.
    pub(super) officers: [Kind; 4],
    /// Whether a seat plays for its place, and not for its lead.
    pub counts_places: bool,
    /// The numbers on a die, if there are dice.
    pub faces: Option<RangeInclusive<u8>>,
    /// The rolls that differ, each with its chance: ten with dice, and [`Roll::FREE`] without.
    pub rolls: &'static [(Roll, f32)],
    pub moves_per_turn: usize,
    /// Whether a seat that has a move must make one.
    pub must_move: bool,
    /// By [`Kind::index`].
    points: [u8; 5],
    /// No score passes this.
    pub most_points: u16,
    /// This many turns in a row with no capture and no pawn move end a game of four seats.
    pub quiet_limit: u8,
}

impl Rules {
    pub(super) const LONG_DICE: Self = Self {
        family: Family::Historic,
        kinds: Kind::HISTORIC,
        officers: [Kind::Boat, Kind::Horse, Kind::Elephant, Kind::King],
        counts_places: false,
        faces: Some(2..=5),
        rolls: &Roll::chances([1, 1, 1, 1]),
        moves_per_turn: 2,
        must_move: false,
        points: [1, 2, 3, 4, 5],
        most_points: 255,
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
    pub(super) const MODERN: Self = Self {
        family: Family::Modern,
        kinds: Kind::MODERN,
        officers: [Kind::Rook, Kind::Knight, Kind::Bishop, Kind::King],
        counts_places: true,
        points: [1, 5, 3, 5, 3],
        most_points: 9999,
        quiet_limit: 200,
        ..Self::NO_DICE
    };

    pub fn allows_resigning(&self) -> bool {
        self.family == Family::Modern
    }

    pub fn counts_repetitions(&self) -> bool {
        self.family == Family::Modern
    }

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
