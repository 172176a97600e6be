//! Positions in six fields, after FEN.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8 as byte, u32 as number};
use nom::combinator::{iterator, value};
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use super::names::{piece, seat, whole};
use super::{Quoted, counted};
use crate::game::{Board, KingsTaken, Piece, Position, Setup, SetupError, Square, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("the position has no {0}; expected at least a board and the seat to move")]
    Missing(&'static str),
    #[error("the board has {}; expected 8, from rank 8 down to rank 1", counted(*.0, "rank"))]
    RankCount(usize),
    #[error("rank {rank}, {text}, has {}; expected 8", counted(*.squares, "square"))]
    RankLength { rank: u8, text: Quoted, squares: usize },
    #[error("rank {rank} cannot be read at {text}; expected a piece, as in rK, or 1 to 8")]
    RankText { rank: u8, text: Quoted },
    #[error("{text} is not valid for {field}; expected {expected}")]
    Field { field: &'static str, text: Quoted, expected: &'static str },
    #[error("{0} follows the six fields of the position; expected no more")]
    Surplus(Quoted),
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

/// A piece or a run of empty squares, with the number of squares that it covers.
fn run(input: &str) -> IResult<&str, (Option<Piece>, usize)> {
    let gap =
        satisfy(|digit| matches!(digit, '1'..='9')).map(|digit| digit as usize - '0' as usize);
    alt((piece.map(|piece| (Some(piece), 1)), gap.map(|length| (None, length)))).parse(input)
}

fn read_rank(text: &str, rank: u8, board: &mut Board) -> Result<(), FenError> {
    let mut squares = 0;
    let mut runs = iterator(text, run);
    for (piece, length) in &mut runs {
        if let (Some(piece), 0..8) = (piece, squares) {
            board.put(Square::new(squares as u8, rank - 1), piece);
        }
        squares += length;
    }
    match runs.finish().map_or(text, |(rest, ())| rest) {
        "" if squares == 8 => Ok(()),
        "" => Err(FenError::RankLength { rank, text: Quoted::new(text), squares }),
        rest => Err(FenError::RankText { rank, text: Quoted::new(rest) }),
    }
}

/// The first field of a position.
pub fn parse_board(text: &str) -> Result<Board, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let mut board = Board::EMPTY;
    for (text, rank) in text.split('/').zip((1..=8).rev()) {
        read_rank(text, rank, &mut board)?;
    }
    Ok(board)
}

fn points(input: &str) -> IResult<&str, [u8; 4]> {
    separated_list1(char(','), byte).map_res(<[u8; 4]>::try_from).parse(input)
}

fn kings_taken(input: &str) -> IResult<&str, KingsTaken> {
    let pairs = separated_list1(char(','), (seat, seat)).map(|pairs| {
        let mut taken = KingsTaken::default();
        pairs.into_iter().for_each(|(captor, victim)| taken.insert(captor, victim));
        taken
    });
    alt((value(KingsTaken::default(), char('-')), pairs)).parse(input)
}

fn field<'a, T>(
    parser: impl FnMut(&'a str) -> IResult<&'a str, T>,
    text: &'a str,
    (field, expected): (&'static str, &'static str),
) -> Result<T, FenError> {
    whole(parser, text).ok_or_else(|| FenError::Field { field, text: Quoted::new(text), expected })
}

/// A legal position of `variant`. The last four fields may be left off.
pub fn parse_fen(text: &str, variant: Variant) -> Result<Position, FenError> {
    let mut fields = text.split_whitespace();
    let board = parse_board(fields.next().ok_or(FenError::Missing("board"))?)?;
    let mover = fields.next().ok_or(FenError::Missing("seat to move"))?;
    let mut next = |default| fields.next().unwrap_or(default);
    let setup = Setup {
        board,
        seat: field(seat, mover, ("the seat to move", "r, b, y or g"))?,
        points: field(points, next("0,0,0,0"), ("points", "four of 0 to 255, as in 5,0,2,0"))?,
        kings_taken: field(kings_taken, next("-"), ("kings taken", "- or pairs, as in rb,yr"))?,
        quiet_turns: field(byte, next("0"), ("quiet turns", "0 to 100"))?,
        round: field(number, next("1"), ("the round", "1 to 4294967295"))?,
    };
    match fields.next() {
        Some(surplus) => Err(FenError::Surplus(Quoted::new(surplus))),
        None => Ok(setup.validate(variant)?),
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            let mut gap = 0;
            for file in 0..8 {
                let piece = self.at(Square::new(file, rank));
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || file == 7) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                if let Some(piece) = piece {
                    piece.fmt(f)?;
                }
            }
            if rank > 0 {
                f.write_str("/")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for KingsTaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() {
            return f.write_str("-");
        }
        for (index, (captor, victim)) in self.iter().enumerate() {
            write!(f, "{}{captor}{victim}", if index == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

/// All six fields.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { board, seat, points, kings_taken, quiet_turns, round } = self.setup();
        let [red, blue, yellow, green] = points;
        write!(
            f,
            "{board} {seat} {red},{blue},{yellow},{green} {kings_taken} {quiet_turns} {round}"
        )
    }
}
