//! The moves of `modern` as chess.com writes them, such as `Be8xKh11#`.

use std::fmt::{self, Write};

use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, one_of, satisfy, u8 as byte};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::Quoted;
use super::names::{kind_letter, whole};
use super::turn::DASHES;
use crate::game::{Kind, Move, Piece, Position, Roll, Square, Turn, Variant};

/// The site's grid has this many lines, and so many of them lie before each edge of the board.
pub(super) const GRID: usize = 14;
pub(super) const MARGIN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SiteError {
    #[error("{0} is not a move of PGN4; expected one such as e5-e6 or Be8xKh11, or R or T")]
    NotAMove(Quoted),
    #[error(
        "{0} is a move of another game of chess.com, such as four-player chess; its Chaturaji lies on d4 to k11"
    )]
    OtherGame(Quoted),
    #[error("{0} does not fit the game, which has {1}; a move before it may be missing or wrong")]
    OtherPiece(Quoted, String),
    #[error(
        "{0} is legal both in our squares and in those of chess.com; write ours with no dash, as in e5e6"
    )]
    Ambiguous(Quoted),
    #[error(
        "{0} is not a move between the squares d4 and k11; expected one such as e5-e6 or Ne4-f6"
    )]
    NotOnBoard(Quoted),
    #[error("{0} is illegal: {1}")]
    Illegal(Quoted, String),
}

impl SiteError {
    /// Why the rules refuse the turn that a word stands for, without our names for its squares.
    pub fn illegal(word: &str, position: &Position, turn: Turn) -> Self {
        let cause = match turn.moves().next().and_then(|made| position.board().at(made.from)) {
            _ if position.is_over() => "the game is over".to_owned(),
            Some(piece) if piece.seat() == position.seat() => {
                format!("the {} cannot move there", piece.kind().name())
            }
            _ if turn == Turn::PASS => {
                format!("{} has a move, and cannot pass", position.seat().name())
            }
            _ => format!("{} is to move, and that is another's piece", position.seat().name()),
        };
        Self::Illegal(Quoted::new(word), cause)
    }
}

/// How many files and ranks come before the first of the board, in the names that its players use.
fn margin(variant: Variant) -> u8 {
    if variant == Variant::Modern { MARGIN as u8 } else { 0 }
}

/// The letter that the players of a variant have for a file, which is counted from 0.
pub fn file_name(variant: Variant, file: u8) -> char {
    char::from(b'a' + margin(variant) + file)
}

/// The same for the number of a rank.
pub fn rank_name(variant: Variant, rank: u8) -> u8 {
    1 + margin(variant) + rank
}

struct SiteSquare(Square);

impl fmt::Display for SiteSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = file_name(Variant::Modern, self.0.file());
        write!(f, "{file}{}", rank_name(Variant::Modern, self.0.rank()))
    }
}

/// A piece's letter, if any, and a square, unless it is off the board.
type Placed = (Option<char>, Option<Square>);

fn placed(input: &str) -> IResult<&str, Placed> {
    let inside = |line: u8| line.checked_sub(MARGIN as u8).filter(|&line| line < 8);
    let square = (satisfy(|file| matches!(file, 'a'..='n')), byte).map(|(file, rank)| {
        Some(Square::new(inside(file as u8 - b'a')?, inside(rank.checked_sub(1)?)?))
    });
    (opt(satisfy(|letter| letter.is_ascii_uppercase())), square).parse(input)
}

/// The two ends, whether it is written as a capture, and the letter after any `=`.
fn written(input: &str) -> IResult<&str, (Placed, bool, Placed, Option<char>)> {
    // A page or a word processor may have set another dash.
    let captures = alt((one_of("x×").map(|_| true), one_of(DASHES).map(|_| false)));
    let promotion = opt(preceded(char('='), satisfy(|letter| letter.is_ascii_uppercase())));
    let marks = take_while(|mark| matches!(mark, '+' | '#' | '!' | '?'));
    (placed, captures, placed, promotion, marks)
        .map(|(from, captures, to, new, _)| (from, captures, to, new))
        .parse(input)
}

/// Whether a word is a turn of the site's Chaturaji. Of our own, only some with a dash or an `x` are.
pub fn is_on_site_board(word: &str) -> bool {
    matches!(word, "R" | "T")
        || matches!(whole(written, word), Some(((_, Some(_)), _, (_, Some(_)), _)))
}

/// Whether a word has the form of a move of the site, in any of its games.
pub fn is_site_move(word: &str) -> bool {
    whole(written, word).is_some()
}

/// The turn that a word stands for. Its letters must fit the board, but it may yet be illegal.
pub fn parse_site_turn(word: &str, position: &Position) -> Result<Turn, SiteError> {
    let quoted = || Quoted::new(word);
    if matches!(word.trim_end_matches(['+', '#', '!', '?']), "R" | "T") {
        return Ok(Turn::RESIGN);
    }
    let read = whole(written, word).ok_or_else(|| match word.starts_with("O-O") {
        true => SiteError::OtherGame(quoted()),
        false => SiteError::NotAMove(quoted()),
    })?;
    let ((mover, Some(from)), captures, (victim, Some(to)), None | Some('R')) = read else {
        return Err(SiteError::OtherGame(quoted()));
    };
    if letter_on(position, from) != mover.or(Some('P')) {
        return Err(misfit(word, position, from));
    }
    let prey = letter_on(position, to);
    if captures != prey.is_some() || victim.is_some_and(|victim| Some(victim) != prey) {
        return Err(misfit(word, position, to));
    }
    Ok(Turn::single(Move { from, to }))
}

/// The same for a turn that a person types, who may leave out the letters and the dash, as in `e4f6`.
pub fn parse_typed_turn(word: &str, position: &Position) -> Result<Turn, SiteError> {
    if matches!(word, "R" | "T") || word.eq_ignore_ascii_case("resign") {
        return Ok(Turn::RESIGN);
    }
    let loose = |input| {
        let joint = opt(alt((one_of("x×"), one_of(DASHES))));
        let signs = take_while(|sign| matches!(sign, '=' | 'R' | '+' | '#'));
        (placed, joint, placed, signs).map(|(from, _, to, _)| (from, to)).parse(input)
    };
    let Some(((mover, Some(from)), (victim, Some(to)))) = whole(loose, word) else {
        return Err(SiteError::NotOnBoard(Quoted::new(word)));
    };
    let piece = letter_on(position, from);
    if piece.is_none() || mover.is_some() && mover != piece {
        return Err(misfit(word, position, from));
    }
    if victim.is_some() && victim != letter_on(position, to) {
        return Err(misfit(word, position, to));
    }
    Ok(Turn::single(Move { from, to }))
}

fn letter_on(position: &Position, square: Square) -> Option<char> {
    position.board().at(square).map(|piece| kind_letter(piece.kind()))
}

/// The error for a word that takes something else to stand on a square.
fn misfit(word: &str, position: &Position, square: Square) -> SiteError {
    let name = |piece: Piece| format!("{}'s {}", piece.seat().name(), piece.kind().name());
    let found = position.board().at(square).map_or("nothing".to_owned(), name);
    SiteError::OtherPiece(Quoted::new(word), format!("{found} on {}", SiteSquare(square)))
}

/// Whose names for the squares the moves of a game have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Squares {
    /// In `modern`, whichever make a move legal.
    Either,
    /// Ours, unless only the site's make a move legal.
    Ours,
    Site,
}

impl Squares {
    /// Whether a word is to be read by [`parse_site_turn`].
    pub fn are_the_sites(self, word: &str, position: &Position) -> Result<bool, SiteError> {
        if self == Self::Site {
            return Ok(is_site_move(word) || word.parse::<Turn>().is_err());
        }
        if position.variant() != Variant::Modern || !is_on_site_board(word) {
            return Ok(false);
        }
        let is_legal =
            |turn: Option<Turn>| turn.is_some_and(|it| position.play(Roll::FREE, it).is_ok());
        match (is_legal(word.parse().ok()), is_legal(parse_site_turn(word, position).ok())) {
            (true, true) if self == Self::Either => Err(SiteError::Ambiguous(Quoted::new(word))),
            (false, false) => Ok(self == Self::Either),
            (is_ours, _) => Ok(!is_ours),
        }
    }
}

/// A legal turn of a position of `modern`, which `Display` writes as the site does.
pub struct SiteTurn<'a>(pub &'a Position, pub Turn);

impl fmt::Display for SiteTurn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(position, turn) = *self;
        let Some(made) = turn.moves().next() else {
            return f.write_str(if turn == Turn::RESIGN { "R" } else { "pass" });
        };
        let board = position.board();
        let next = position.after(turn);
        let placed = |f: &mut fmt::Formatter<'_>, square| {
            let named = board.at(square).map(Piece::kind).filter(|&kind| kind != Kind::Pawn);
            named.into_iter().try_for_each(|kind| f.write_char(kind_letter(kind)))?;
            SiteSquare(square).fmt(f)
        };
        placed(f, made.from)?;
        f.write_char(if board.at(made.to).is_some() { 'x' } else { '-' })?;
        placed(f, made.to)?;
        let landed = next.board().at(made.to);
        f.write_str(if landed == board.at(made.from) { "" } else { "=R" })?;
        let checks = landed.map_or(0, |piece| next.checked_kings(made, piece).len());
        f.write_str(&"+".repeat(checks))?;
        f.write_str(if next.out() == position.out() { "" } else { "#" })
    }
}

/// A legal turn within a sentence.
pub fn said(position: &Position, turn: Turn) -> String {
    match turn {
        Turn::PASS => "a pass".to_owned(),
        Turn::RESIGN => "resigning".to_owned(),
        _ if position.variant() == Variant::Modern => spoken(position, turn),
        _ => {
            Vec::from_iter(turn.moves().map(|made| format!("{}–{}", made.from, made.to))).join(" ")
        }
    }
}

/// A legal turn as the players of its variant write it.
pub fn spoken(position: &Position, turn: Turn) -> String {
    match position.variant() {
        Variant::Modern => SiteTurn(position, turn).to_string(),
        _ => turn.to_string(),
    }
}
