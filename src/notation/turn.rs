//! Turns and dice: `a2a3b1c3`, `35`, and the two together, `35:a2a3b1c3`.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, satisfy};
use nom::combinator::{opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Quoted;
use super::names::{square, whole};
use crate::game::{Dice, DiceError, Move, Played, Turn, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnError {
    #[error("{0} is not a turn; expected one or two moves, as in b1c3 or a2a3b1c3, or 0000")]
    NotATurn(Quoted),
    #[error("{0} is not a roll; expected two faces, as in 35")]
    NotARoll(Quoted),
    #[error("{0} cannot be thrown: {1}")]
    ImpossibleRoll(Quoted, DiceError),
}

fn one_move(input: &str) -> IResult<&str, Move> {
    (square, square).map(|(from, to)| Move { from, to }).parse(input)
}

fn turn(input: &str) -> IResult<&str, Turn> {
    let pass = value(Turn::PASS, alt((tag("0000"), tag_no_case("pass"))));
    let moves = (one_move, opt(preceded(opt(char(',')), one_move))).map(|moves| match moves {
        (first, Some(second)) => Turn::double(first, second),
        (only, None) => Turn::single(only),
    });
    alt((moves, pass, value(Turn::RESIGN, tag_no_case("resign")))).parse(input)
}

fn faces(input: &str) -> IResult<&str, [u8; 2]> {
    let face = || satisfy(|digit| digit.is_ascii_digit()).map(|digit| digit as u8 - b'0');
    (face(), face()).map(<[u8; 2]>::from).parse(input)
}

impl FromStr for Turn {
    type Err = TurnError;

    fn from_str(text: &str) -> Result<Self, TurnError> {
        whole(turn, text).ok_or_else(|| TurnError::NotATurn(Quoted::new(text)))
    }
}

/// Two faces run together, as in `35`.
pub fn parse_dice(text: &str, variant: Variant) -> Result<Dice, TurnError> {
    let faces = whole(faces, text).ok_or_else(|| TurnError::NotARoll(Quoted::new(text)))?;
    Dice::new(faces, variant).map_err(|cause| TurnError::ImpossibleRoll(Quoted::new(text), cause))
}

/// A turn that may carry its dice, as in `35:a2a3b1c3`.
pub fn parse_played(text: &str, variant: Variant) -> Result<Played, TurnError> {
    let (dice, moves) = match text.split_once(':') {
        Some((dice, moves)) => (Some(parse_dice(dice, variant)?), moves),
        None => (None, text),
    };
    let turn = whole(turn, moves).ok_or_else(|| TurnError::NotATurn(Quoted::new(text)))?;
    Ok(Played { dice, turn })
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PASS => f.write_str("0000"),
            Self::RESIGN => f.write_str("resign"),
            _ => self.moves().try_for_each(|made| made.fmt(f)),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.faces();
        write!(f, "{first}{second}")
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(dice) = self.dice {
            write!(f, "{dice}:")?;
        }
        self.turn.fmt(f)
    }
}
