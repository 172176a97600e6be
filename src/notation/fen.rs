//! Positions in six fields, after FEN.

use std::fmt;

use nom::branch::alt;
use nom::character::complete::{char, satisfy, u8 as byte, u16 as score, u32 as number};
use nom::combinator::{iterator, value};
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use super::fen4::{Fen4Error, is_fen4, parse_fen4};
use super::names::{piece, seat, whole};
use super::turn::DASHES;
use super::{Quoted, counted};
use crate::game::{
    Board, Family, Kind, KingsTaken, Piece, Position, SeatSet, Setup, SetupError, Square, Variant,
};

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
    #[error("the board has the pieces of {0}, and the variant is {1}; expected a position of {1}")]
    OtherPieces(&'static str, Variant),
    #[error("a FEN4 is a position of modern, and the variant is {0}; expected a position of {0}")]
    NotModern(Variant),
    #[error("the position is one of {0}, and the variant is {1}")]
    OtherVariant(Variant, Variant),
    #[error(
        "this is the address of a page, which is not fetched; copy the position itself from there"
    )]
    Address,
    #[error(transparent)]
    Fen4(#[from] Fen4Error),
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

/// A piece or a run of empty squares, with the number of squares that it covers.
fn run(kinds: [Kind; 5], input: &str) -> IResult<&str, (Option<Piece>, usize)> {
    let gap =
        satisfy(|digit| matches!(digit, '1'..='9')).map(|digit| digit as usize - '0' as usize);
    let piece = |input| piece(kinds, input);
    alt((piece.map(|piece| (Some(piece), 1)), gap.map(|length| (None, length)))).parse(input)
}

fn read_rank(text: &str, rank: u8, kinds: [Kind; 5], board: &mut Board) -> Result<(), FenError> {
    let mut squares = 0;
    let mut runs = iterator(text, |input| run(kinds, input));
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
pub fn parse_board(text: &str, kinds: [Kind; 5]) -> Result<Board, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::RankCount(ranks));
    }
    let mut board = Board::EMPTY;
    for (text, rank) in text.split('/').zip((1..=8).rev()) {
        read_rank(text, rank, kinds, &mut board)?;
    }
    Ok(board)
}

fn points(input: &str) -> IResult<&str, [u16; 4]> {
    separated_list1(char(','), score).map_res(<[u16; 4]>::try_from).parse(input)
}

fn seats_out(input: &str) -> IResult<&str, SeatSet> {
    let seats = separated_list1(char(','), seat).map(SeatSet::from_iter);
    alt((value(SeatSet::EMPTY, char('-')), seats)).parse(input)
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

/// Whether a word is the address of a web page.
pub fn is_address(word: &str) -> bool {
    ["https://", "http://", "www.", "chess.com/"].iter().any(|start| word.starts_with(start))
}

/// The position and the variant of a text such as `FEN ; variant cubic`.
fn split_variant(text: &str) -> Option<(&str, Variant)> {
    let (fen, operation) = text.split_once(';')?;
    Some((fen, operation.trim().strip_prefix("variant ")?.parse().ok()?))
}

/// The variant that a position names, as a FEN4 does by its form.
pub fn stated_variant(fen: &str) -> Option<Variant> {
    split_variant(fen).map(|(_, variant)| variant).or(is_fen4(fen).then_some(Variant::Modern))
}

/// The variant of a position for which none is given: the `usual` one, unless it names another or has
/// the pieces of another.
pub fn variant_of(fen: &str, usual: Variant) -> Variant {
    let board = fen.split_whitespace().next().unwrap_or_default();
    let fits = |variant: &Variant| parse_board(board, variant.rules().kinds).is_ok();
    let by_pieces = || [usual, Variant::Modern, Variant::default()].into_iter().find(fits);
    stated_variant(fen).or_else(by_pieces).unwrap_or(usual)
}

/// A position, which `Display` writes as a FEN, with its variant where it would be taken for another's.
pub struct FenLine<'a>(pub &'a Position);

impl fmt::Display for FenLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.0.to_string();
        match self.0.variant() {
            variant if variant == variant_of(&fen, Variant::default()) => f.write_str(&fen),
            variant => write!(f, "{fen} ; variant {variant}"),
        }
    }
}

/// A legal position of `variant`. The last four fields may be left off. In `modern` it may be a FEN4.
pub fn parse_fen(text: &str, variant: Variant) -> Result<Position, FenError> {
    Ok(parse_setup(text, variant)?.validate(variant)?)
}

/// The same, whether or not it is legal.
pub fn parse_setup(text: &str, variant: Variant) -> Result<Setup, FenError> {
    let is_modern = variant.rules().family == Family::Modern;
    let text = &text.replace(|it: char| !it.is_ascii() && DASHES.contains(it), "-")[..];
    let text = match split_variant(text) {
        Some((_, stated)) if stated != variant => {
            return Err(FenError::OtherVariant(stated, variant));
        }
        Some((fen, _)) => fen,
        None if is_address(text.trim_start()) => return Err(FenError::Address),
        None => text,
    };
    if is_fen4(text) {
        return if is_modern { Ok(parse_fen4(text)?) } else { Err(FenError::NotModern(variant)) };
    }
    let mut fields = text.split_whitespace();
    let board = fields.next().ok_or(FenError::Missing("board"))?;
    let board = parse_board(board, variant.rules().kinds).map_err(|cause| {
        let (name, kinds) = if is_modern {
            ("the older variants", Kind::HISTORIC)
        } else {
            ("modern", Kind::MODERN)
        };
        parse_board(board, kinds).map_or(cause, |_| FenError::OtherPieces(name, variant))
    })?;
    let mover = fields.next().ok_or(FenError::Missing("seat to move"))?;
    let mut next = |default| fields.next().unwrap_or(default);
    let seat = field(seat, mover, ("the seat to move", "r, b, y or g"))?;
    let points = field(points, next("0,0,0,0"), ("points", "four whole numbers, as in 5,0,2,0"))?;
    let (kings_taken, out) = match is_modern {
        true => (
            KingsTaken::default(),
            field(seats_out, next("-"), ("the seats that are out", "- or seats, as in b,g"))?,
        ),
        false => (
            field(kings_taken, next("-"), ("kings taken", "- or pairs, as in rb,yr"))?,
            SeatSet::EMPTY,
        ),
    };
    let quiet = if is_modern { "0 to 200" } else { "0 to 100" };
    let setup = Setup {
        board,
        seat,
        points,
        kings_taken,
        out,
        quiet_turns: field(byte, next("0"), ("quiet turns", quiet))?,
        round: field(number, next("1"), ("the round", "1 to 4294967295"))?,
    };
    match fields.next() {
        Some(surplus) => Err(FenError::Surplus(Quoted::new(surplus))),
        None => Ok(setup),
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

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup().fmt(f)
    }
}

/// All six fields.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { board, seat, points, kings_taken, out, quiet_turns, round } = *self;
        let out: Vec<_> = out.iter().map(|seat| seat.to_string()).collect();
        let fourth = if out.is_empty() { kings_taken.to_string() } else { out.join(",") };
        let [red, blue, yellow, green] = points;
        write!(f, "{board} {seat} {red},{blue},{yellow},{green} {fourth} {quiet_turns} {round}")
    }
}
