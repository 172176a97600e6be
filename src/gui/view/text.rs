//! The game's values as the page is sent them.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::game::{Dice, Kind, Piece, Seat};

/// A value that is sent in the game's notation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn letter(kind: Kind) -> String {
    Piece::new(Seat::Red, kind).to_string().split_off(1)
}

pub fn faces(dice: Option<Dice>) -> Vec<u8> {
    dice.into_iter().flat_map(Dice::faces).collect()
}
