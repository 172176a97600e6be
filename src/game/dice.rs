//! Dice as thrown.

use super::{Die, Roll, Variant};

/// Two faces, in the order thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice([u8; 2]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("{} has no dice", .0.name())]
    NoDice(Variant),
    #[error("a die in {} shows {low} to {high}, not {face}", .variant.name())]
    NoSuchFace { variant: Variant, face: u8, low: u8, high: u8 },
}

impl Dice {
    pub fn new(faces: [u8; 2], variant: Variant) -> Result<Self, DiceError> {
        let range = variant.rules().faces.clone().ok_or(DiceError::NoDice(variant))?;
        let (low, high) = (*range.start(), *range.end());
        match faces.into_iter().find(|face| !range.contains(face)) {
            Some(face) => Err(DiceError::NoSuchFace { variant, face, low, high }),
            None => Ok(Self(faces)),
        }
    }

    pub fn faces(self) -> [u8; 2] {
        self.0
    }

    pub fn roll(self) -> Roll {
        Roll::new(Die::showing(self.0[0]), Die::showing(self.0[1]))
    }
}

impl Roll {
    pub fn of(dice: Option<Dice>) -> Self {
        dice.map_or(Self::FREE, Dice::roll)
    }

    /// Dice that show this roll in every variant with dice, the lower face first.
    pub fn dice(self) -> Option<Dice> {
        self.pair().map(|pair| Dice(pair.map(Die::face)))
    }
}
