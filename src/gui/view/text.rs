//! The game's values as the page is sent them.

use std::array::from_fn;
use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::game::{Dice, Kind, Piece, Seat, Variant};
use crate::notation::{file_name, rank_name};

/// A value that is sent in the game's notation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// What a person is shown for the files a to h and the ranks 1 to 8, by which the page and the board talk.
#[derive(Serialize)]
pub struct Edges {
    files: [char; 8],
    ranks: [u8; 8],
}

impl Edges {
    pub fn of(variant: Variant) -> Self {
        Self {
            files: from_fn(|file| file_name(variant, file as u8)),
            ranks: from_fn(|rank| rank_name(variant, rank as u8)),
        }
    }
}

pub fn letter(kind: Kind) -> String {
    Piece::new(Seat::Red, kind).to_string().split_off(1)
}

pub fn faces(dice: Option<Dice>) -> Vec<u8> {
    dice.into_iter().flat_map(Dice::faces).collect()
}
