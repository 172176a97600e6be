//! The names of seats, pieces, squares, variants and endings.

use std::fmt::{self, Write};
use std::str::FromStr;

use nom::character::complete::anychar;
use nom::combinator::{all_consuming, map_opt};
use nom::{IResult, Parser};

use super::Quoted;
use crate::game::{Ending, Kind, Piece, Seat, Square, Variant};

const SEAT_LETTERS: [char; 4] = ['r', 'b', 'y', 'g'];

/// The letter of a kind. The historic boat and the bishop share theirs.
pub(super) fn kind_letter(kind: Kind) -> char {
    match kind {
        Kind::Pawn => 'P',
        Kind::Boat | Kind::Bishop => 'B',
        Kind::Horse | Kind::Knight => 'N',
        Kind::Elephant => 'E',
        Kind::Rook => 'R',
        Kind::King => 'K',
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {word}; expected {expected}")]
pub struct UnknownName {
    what: &'static str,
    word: Quoted,
    expected: &'static str,
}

impl UnknownName {
    fn new(what: &'static str, word: &str, expected: &'static str) -> Self {
        Self { what, word: Quoted::new(word), expected }
    }
}

/// What `parser` makes of the whole of `text`, if it takes it all.
pub(super) fn whole<'a, T>(
    parser: impl FnMut(&'a str) -> IResult<&'a str, T>,
    text: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, value)| value)
}

/// The place among `letters` of the next character, in either case.
fn letter<'a>(letters: &[char], input: &'a str) -> IResult<&'a str, usize> {
    let place = |found: char| letters.iter().position(|known| known.eq_ignore_ascii_case(&found));
    map_opt(anychar, place).parse(input)
}

pub(super) fn seat(input: &str) -> IResult<&str, Seat> {
    letter(&SEAT_LETTERS, input).map(|(rest, index)| (rest, Seat::ALL[index]))
}

/// A piece of one of these kinds.
pub(super) fn piece(kinds: [Kind; 5], input: &str) -> IResult<&str, Piece> {
    let kind = |input| letter(&kinds.map(kind_letter), input);
    (seat, kind).map(|(seat, kind)| Piece::new(seat, kinds[kind])).parse(input)
}

pub(super) fn square(input: &str) -> IResult<&str, Square> {
    let file = |input| letter(&['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'], input);
    let rank = |input| letter(&['1', '2', '3', '4', '5', '6', '7', '8'], input);
    (file, rank).map(|(file, rank)| Square::new(file as u8, rank as u8)).parse(input)
}

/// A letter that both families have is read as the historic kind.
pub fn parse_piece(text: &str) -> Result<Piece, UnknownName> {
    let of = |kinds| whole(|input| piece(kinds, input), text);
    of(Kind::HISTORIC)
        .or(of(Kind::MODERN))
        .ok_or_else(|| UnknownName::new("piece", text, "a seat and a kind, as in rK"))
}

pub fn parse_square(text: &str) -> Result<Square, UnknownName> {
    whole(square, text).ok_or_else(|| UnknownName::new("square", text, "a1 to h8"))
}

impl FromStr for Seat {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        whole(seat, text).ok_or_else(|| UnknownName::new("seat", text, "r, b, y or g"))
    }
}

impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let named = Self::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            UnknownName::new("variant", text, "chaturaji, cubic, diceless or modern")
        })
    }
}

impl FromStr for Ending {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let expected = "three-kings, last-army, no-progress, last-king, repetition or bare-kings";
        let named = Self::ALL.into_iter().find(|ending| ending.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| UnknownName::new("ending", text, expected))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(SEAT_LETTERS[self.index()])
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.seat(), kind_letter(self.kind()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
