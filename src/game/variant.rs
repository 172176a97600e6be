//! The variants, and the rules in which they differ.

use std::ops::RangeInclusive;

use super::Roll;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Chaturaji,
    Cubic,
    Diceless,
}

/// Everything that differs between variants. Only `game` reads it.
pub(super) struct Rules {
    name: &'static str,
    /// The numbers on a die, if there are dice.
    pub faces: Option<RangeInclusive<u8>>,
    rolls: &'static [(Roll, f32)],
    pub moves_per_turn: usize,
    /// Whether a seat that has a move must make one.
    pub must_move: bool,
}

static RULES: [Rules; 3] = [
    Rules {
        name: "chaturaji",
        faces: Some(2..=5),
        rolls: &Roll::chances([1, 1, 1, 1]),
        moves_per_turn: 2,
        must_move: false,
    },
    Rules {
        name: "cubic",
        faces: Some(1..=6),
        rolls: &Roll::chances([1, 1, 2, 2]),
        moves_per_turn: 2,
        must_move: false,
    },
    Rules {
        name: "diceless",
        faces: None,
        rolls: &[(Roll::FREE, 1.0)],
        moves_per_turn: 1,
        must_move: true,
    },
];

impl Variant {
    pub const ALL: [Self; 3] = [Self::Chaturaji, Self::Cubic, Self::Diceless];

    pub(super) fn rules(self) -> &'static Rules {
        &RULES[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.rules().name
    }

    pub fn has_dice(self) -> bool {
        self.rules().faces.is_some()
    }

    /// The numbers on a die, if there are dice.
    pub fn faces(self) -> Option<RangeInclusive<u8>> {
        self.rules().faces.clone()
    }

    /// The rolls that differ, each with its chance: ten with dice, and [`Roll::FREE`] without.
    pub fn rolls(self) -> &'static [(Roll, f32)] {
        self.rules().rolls
    }
}
