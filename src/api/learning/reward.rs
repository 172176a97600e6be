//! What a finished game pays.

use std::str::FromStr;

use crate::api::error::{Cause, Error, error};
use crate::api::{Position, Seat, Variant};
use crate::notation::Quoted;

/// What a seat gets at the end of a game. The four rewards add up to zero. It is read as `lead` or `place`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reward {
    /// Its points less the mean of the other three.
    Lead,
    /// 1, ⅓, −⅓ or −1 for the places from first to last. Seats that tie share the mean.
    Place,
}

impl Reward {
    /// What the players of a variant play for.
    pub fn usual(variant: Variant) -> Self {
        if variant.counts_places() { Self::Place } else { Self::Lead }
    }

    /// For each seat, if the game ended with these points.
    pub fn of(self, position: &Position) -> [f32; 4] {
        Seat::ALL.map(|seat| match self {
            Self::Lead => position.lead(seat),
            Self::Place => (2.5 - position.place(seat)) / 1.5,
        })
    }
}

impl FromStr for Reward {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "lead" => Ok(Self::Lead),
            "place" => Ok(Self::Place),
            _ => Err(error(Cause::Reward(Quoted::new(text)))),
        }
    }
}
