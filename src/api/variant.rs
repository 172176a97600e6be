//! The variants, and their dice.

use std::fmt;
use std::str::FromStr;

use super::Kind;
use super::error::{Cause, Error, error};
use crate::game::{self, Die, Rng, Roll};

/// The rules that a game is played by. It is read and printed as its name, as in `cubic`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two dice with the faces 2 to 5.
    #[default]
    Chaturaji,
    /// Two ordinary dice: 1 counts as 5, and 6 as 4.
    Cubic,
    /// No dice, and one move a turn.
    Diceless,
    /// The game of chess.com: no dice, the pieces of chess, and armies that die with their king.
    Modern,
}

impl Variant {
    /// Every variant. A later release may have more.
    pub const ALL: &[Self] = &[Self::Chaturaji, Self::Cubic, Self::Diceless, Self::Modern];

    /// Whether dice are thrown before a turn.
    pub fn has_dice(self) -> bool {
        self.inner().rules().has_dice()
    }

    /// Whether its players play for their places, and not for their leads.
    pub fn counts_places(self) -> bool {
        self.inner().rules().counts_places
    }

    /// The rolls that differ in what they allow, each with its chance. Without dice, the only one
    /// is `None`.
    ///
    /// ```
    /// use chaturaji::{Dice, Variant};
    ///
    /// assert_eq!(Variant::Chaturaji.rolls().next(), Some((Some(Dice(2, 2)), 1.0 / 16.0)));
    /// assert_eq!(Variant::Cubic.rolls().count(), 10);
    /// assert!(Variant::Diceless.rolls().eq([(None, 1.0)]));
    /// ```
    pub fn rolls(self) -> impl Iterator<Item = (Option<Dice>, f32)> {
        self.inner().rules().rolls.iter().map(|&(roll, chance)| (roll.dice().map(Dice::of), chance))
    }

    /// What capturing a piece of this kind scores, if the variant has the kind.
    pub fn points(self, kind: Kind) -> u8 {
        self.inner().rules().points(kind.inner())
    }

    pub(super) fn of(variant: game::Variant) -> Self {
        Self::ALL[variant as usize]
    }

    pub(super) fn inner(self) -> game::Variant {
        game::Variant::ALL[self as usize]
    }

    pub(super) fn check(self, dice: Option<Dice>) -> Result<Option<game::Dice>, Error> {
        let checked =
            dice.map(|Dice(first, second)| game::Dice::new([first, second], self.inner()));
        checked.transpose().map_err(error)
    }

    pub(super) fn roll(self, dice: Option<Dice>) -> Result<Roll, Error> {
        match self.check(dice)? {
            None if self.has_dice() => Err(error(Cause::NoDice(self.inner()))),
            dice => Ok(Roll::of(dice)),
        }
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::of).map_err(error)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// The two faces thrown, printed as `35`. They are checked against the variant where they are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub u8, pub u8);

impl Dice {
    /// Whether one of the two dice moves a piece of this kind.
    pub fn allow(self, kind: Kind) -> bool {
        let moves =
            |face| (1..=6).contains(&face) && Die::showing(face) == Die::moving(kind.inner());
        moves(self.0) || moves(self.1)
    }

    pub(super) fn of(dice: game::Dice) -> Self {
        let [first, second] = dice.faces();
        Self(first, second)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.0, self.1))
    }
}

/// A stream of throws. A seed gives the same ones on every platform and in every release.
///
/// ```
/// use chaturaji::{Dice, DiceRng, Variant};
///
/// let mut dice = DiceRng::seeded(1);
/// assert_eq!(dice.throw(Variant::Chaturaji), Some(Dice(3, 2)));
/// assert_eq!(dice.throw(Variant::Diceless), None);
/// ```
#[derive(Clone, Debug)]
pub struct DiceRng(Rng);

impl DiceRng {
    /// The throws of this seed. Unless it is 0, they are those of the engine's option `Seed`.
    pub fn seeded(seed: u64) -> Self {
        Self(Rng::seeded(seed, 0))
    }

    /// The next throw, or `None` in a variant without dice.
    pub fn throw(&mut self, variant: Variant) -> Option<Dice> {
        self.0.throw(variant.inner()).map(Dice::of)
    }
}
