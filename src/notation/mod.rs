//! Turns, dice and positions as text: `nom` parsers, and `Display` for the types of `game`.

mod fen;
mod names;
mod turn;

#[cfg(test)]
mod tests;

use std::fmt;

use nom::combinator::all_consuming;
use nom::{IResult, Parser};

pub use fen::{FenError, parse_board, parse_fen};
pub use names::{UnknownName, parse_piece, parse_square};
pub use turn::{TurnError, parse_dice, parse_played};

/// What `parser` makes of the whole of `text`, if it takes it all.
fn whole<'a, T>(parser: impl FnMut(&'a str) -> IResult<&'a str, T>, text: &'a str) -> Option<T> {
    all_consuming(parser).parse(text).ok().map(|(_, value)| value)
}

/// A number with its noun, as in "1 game" and "2 games".
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A piece of outside text, made safe to name in a one-line message: in quotes, cut short, and
/// with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MOST_CHARACTERS: usize = 60;

    pub fn new(text: &str) -> Self {
        let mut safe = String::new();
        let mut characters = text.chars();
        for character in characters.by_ref().take(Self::MOST_CHARACTERS) {
            match character {
                '\'' | '"' | '\\' => safe.push(character),
                _ => safe.extend(character.escape_debug()),
            }
        }
        safe.extend(characters.next().map(|_| '…'));
        Self(safe)
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}
