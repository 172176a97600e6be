//! Turns and dice: `a2a3b1c3`, `35`, and the two together, `35:a2a3b1c3`.

use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while};
use nom::character::complete::{char, one_of, satisfy, space0};
use nom::combinator::{opt, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Quoted;
use super::names::{kind_letter, square, whole};
use crate::game::{Dice, DiceError, Kind, Move, Played, Position, Roll, Square, Turn, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnError {
    #[error("{0} is not a turn; expected one or two moves, as in b1c3 or a2a3b1c3, or 0000")]
    NotATurn(Quoted),
    #[error("{0} is not a roll; expected two faces, as in 35")]
    NotARoll(Quoted),
    #[error("{0} cannot be thrown: {1}")]
    ImpossibleRoll(Quoted, DiceError),
    #[error("{text} has the wrong letter: the piece on {2} is a {kind}", text = .0, kind = .1.name())]
    OtherPiece(Quoted, Kind, Square),
}

/// A page or a word processor may have set any of these for a dash.
pub(super) const DASHES: &str = "-‐‑–—−";

/// A move, and the letter of its piece if it has one. The squares alone decide the move.
fn one_move(input: &str) -> IResult<&str, (Option<char>, Move)> {
    let letter = || one_of("PBNERK");
    let placed = || alt((square.map(|it| (None, it)), (letter().map(Some), square)));
    let joint = opt(alt((one_of(DASHES), one_of("xX×"))));
    let signs = (opt((char('='), letter())), take_while(|sign| matches!(sign, '+' | '#')));
    (placed(), joint, placed(), signs)
        .map(|((letter, from), _, (_, to), _)| (letter, Move { from, to }))
        .parse(input)
}

/// A turn, and the letter of each move.
fn lettered_turn(input: &str) -> IResult<&str, ([Option<char>; 2], Turn)> {
    let pass = value(Turn::PASS, alt((tag("0000"), tag("--"), tag_no_case("pass"))));
    let gap = (opt(char(',')), space0);
    let moves = (one_move, opt(preceded(gap, one_move))).map(|moves| match moves {
        ((one, first), Some((other, second))) => ([one, other], Turn::double(first, second)),
        ((letter, only), None) => ([letter, None], Turn::single(only)),
    });
    let word = alt((pass, value(Turn::RESIGN, tag_no_case("resign"))));
    alt((moves, word.map(|turn| ([None; 2], turn)))).parse(input)
}

fn turn(input: &str) -> IResult<&str, Turn> {
    lettered_turn.map(|(_, turn)| turn).parse(input)
}

/// Refuses a legal turn, perhaps with its dice, if a letter in it is not that of the piece that moves.
pub fn check_letters(text: &str, position: &Position) -> Result<(), TurnError> {
    let moves = text.rsplit(':').next().filter(|moves| moves.contains(char::is_uppercase));
    let Some((letters, turn)) = moves.and_then(|it| whole(lettered_turn, it)) else {
        return Ok(());
    };
    let mut partial = position.begin(Roll::FREE);
    for (letter, made) in letters.into_iter().zip(turn.moves()) {
        if let (Some(letter), Some(piece)) = (letter, partial.board().at(made.from))
            && letter != kind_letter(piece.kind())
        {
            return Err(TurnError::OtherPiece(Quoted::new(text), piece.kind(), made.from));
        }
        partial.play(made).ok();
    }
    Ok(())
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
