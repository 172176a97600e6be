//! FEN4, in which chess.com writes the positions of `modern`.

use std::fmt;

use super::names::{piece, seat, whole};
use super::site::{GRID, MARGIN};
use super::{Quoted, counted};
use crate::game::{Board, Kind, KingsTaken, Piece, Position, Seat, SeatSet, Setup, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fen4Error {
    #[error("the FEN4 ends before {0}; expected it whole")]
    Missing(&'static str),
    #[error("{text} is not valid for {field} of a FEN4; expected {expected}")]
    Field { field: &'static str, text: Quoted, expected: &'static str },
    #[error("the FEN4 has {}; expected 14", counted(*.0, "row"))]
    RowCount(usize),
    #[error("row {0} from the top of the FEN4 has {cells}; expected 14", cells = counted(*.1, "cell"))]
    RowLength(usize, usize),
    #[error(
        "the FEN4 is of another game of the site, with {0}; expected Chaturaji, on 8×8 squares"
    )]
    OtherGame(String),
    #[error("the FEN4 has a dead piece of {}, whose king lives; expected a seat that is out", .0.name())]
    DeadWhileLiving(Seat),
}

/// Whether a text is meant as a FEN4, which starts with a letter and a dash as no FEN does.
pub fn is_fen4(text: &str) -> bool {
    let mut characters = text.trim_start_matches(is_ignored).chars();
    characters.next().is_some_and(|first| first.is_ascii_alphabetic())
        && characters.next() == Some('-')
}

/// A FEN4 is one word, but may be broken over lines and copied with the quotes of its tag.
fn is_ignored(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '“' | '”' | '\u{200B}' | '\u{FEFF}')
}

fn four<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 4]> {
    text.split(',').map(read).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn flags(text: &str) -> Option<SeatSet> {
    let flags = four(text, |flag| matches!(flag, "0" | "1").then_some(flag == "1"))?;
    Some(Seat::ALL.into_iter().filter(|seat| flags[seat.index()]).collect())
}

/// Takes the text up to the next dash.
fn field<T>(
    rest: &mut &str,
    (field, expected): (&'static str, &'static str),
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, Fen4Error> {
    let text;
    (text, *rest) = rest.split_once('-').ok_or(Fen4Error::Missing(field))?;
    read(text).ok_or_else(|| Fen4Error::Field { field, text: Quoted::new(text), expected })
}

/// A FEN4 has no round, so that is 1.
pub(super) fn parse_fen4(text: &str) -> Result<Setup, Fen4Error> {
    const FLAGS: &str = "four of 0 or 1, as in 0,1,0,0";
    let word = text.replace(is_ignored, "");
    let rest = &mut word.as_str();
    let seat = field(rest, ("the seat to move", "R, B, Y or G"), |text| whole(seat, text))?;
    let mut out = field(rest, ("the seats that are out", FLAGS), flags)?;
    let castling = [(); 2].map(|()| field(rest, ("castling", FLAGS), flags));
    let points = ("the points", "four of 0 to 9999, as in 5,0,2,0");
    let points = field(rest, points, |text| four(text, |score| score.parse().ok()));
    let quiet_turns = field(rest, ("the quiet turns", "0 to 200"), |text| text.parse().ok());
    let [kingside, queenside] = castling;
    let (castling, points, quiet_turns) = ([kingside?, queenside?], points?, quiet_turns?);
    let mut settings = "";
    if let Some(braced) = rest.strip_prefix('{') {
        (settings, *rest) = braced.split_once("}-").ok_or(Fen4Error::Missing("its rows"))?;
    }
    let (board, dead) = rows(rest)?;
    if castling != [SeatSet::EMPTY; 2] {
        return Err(Fen4Error::OtherGame("castling".to_owned()));
    }
    check_settings(settings)?;
    for seat in dead.iter() {
        if !out.contains(seat) && board.has(seat, Kind::King) {
            return Err(Fen4Error::DeadWhileLiving(seat));
        }
        out.insert(seat);
    }
    Ok(Setup {
        board,
        seat,
        points,
        kings_taken: KingsTaken::default(),
        out,
        quiet_turns,
        round: 1,
    })
}

/// Refuses the settings between the braces that would change the rules.
fn check_settings(settings: &str) -> Result<(), Fen4Error> {
    const HARMLESS: [&str; 6] =
        ["dim", "boxOffset", "enPassant", "resigned", "flagged", "stalemated"];
    let heads = settings.rsplit_once(':').map_or("", |(heads, _)| heads).split(':');
    let mut names =
        heads.filter_map(|head| Some(head.rsplit(',').next()?.trim_matches(['\'', '‘', '’'])));
    match names.find(|name| !name.is_empty() && !HARMLESS.contains(name)) {
        Some(name) => Err(Fen4Error::OtherGame(format!("the setting {}", Quoted::new(name)))),
        None => Ok(()),
    }
}

/// The board, and the seats that have a piece marked as dead.
fn rows(text: &str) -> Result<(Board, SeatSet), Fen4Error> {
    let (mut board, mut dead, count) = (Board::EMPTY, SeatSet::EMPTY, text.split('/').count());
    if count != GRID {
        return Err(Fen4Error::RowCount(count));
    }
    let inside =
        |line: usize| line.checked_sub(MARGIN).filter(|&line| line < 8).map(|line| line as u8);
    let other_board =
        || Fen4Error::OtherGame("another board, such as the 14×14 of four-player chess".to_owned());
    for (row, cells) in text.split('/').enumerate() {
        let mut column = 0;
        for cell in cells.split(',') {
            let (is_wall, gap) =
                (cell.eq_ignore_ascii_case("x"), cell.parse::<u8>().ok().filter(|&gap| gap > 0));
            for _ in 0..gap.unwrap_or(1) {
                let square = inside(column)
                    .zip(inside(GRID - 1 - row))
                    .map(|(file, rank)| Square::new(file, rank));
                column += 1;
                match square {
                    _ if column > GRID => {}
                    None if is_wall => {}
                    Some(_) if gap.is_some() => {}
                    Some(square) if !is_wall => {
                        let (piece, is_dead) = cell_piece(cell)?;
                        board.put(square, piece);
                        is_dead.then(|| dead.insert(piece.seat()));
                    }
                    _ => return Err(other_board()),
                }
            }
        }
        if column != GRID {
            return Err(Fen4Error::RowLength(row + 1, column));
        }
    }
    Ok((board, dead))
}

fn cell_piece(cell: &str) -> Result<(Piece, bool), Fen4Error> {
    let name = cell.strip_prefix('d').unwrap_or(cell);
    let expected = "x, a number, or a piece of Chaturaji, as in rK or dyB";
    let piece = whole(|input| piece(Kind::MODERN, input), name);
    let piece = piece.ok_or_else(|| Fen4Error::Field {
        field: "a cell",
        text: Quoted::new(cell),
        expected,
    })?;
    Ok((piece, name != cell))
}

/// A position of `modern`, which `Display` writes as a FEN4.
pub struct Fen4<'a>(pub &'a Position);

impl Fen4<'_> {
    fn row(&self, row: usize) -> String {
        let Some(rank) = (GRID - 1 - row).checked_sub(MARGIN).filter(|&rank| rank < 8) else {
            return ["x"; GRID].join(",");
        };
        let pieces: Vec<_> =
            (0..8).map(|file| self.0.board().at(Square::new(file, rank as u8))).collect();
        let cells = pieces.chunk_by(|a, b| a.or(*b).is_none()).map(|run| match run[0] {
            None => run.len().to_string(),
            Some(piece) if self.0.out().contains(piece.seat()) => format!("d{piece}"),
            Some(piece) => piece.to_string(),
        });
        format!("x,x,x,{},x,x,x", cells.collect::<Vec<_>>().join(","))
    }
}

impl fmt::Display for Fen4<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { seat, points, out, quiet_turns, .. } = self.0.setup();
        let out = Seat::ALL.map(|seat| if out.contains(seat) { "1" } else { "0" }).join(",");
        let (seat, points) = (&seat.name()[..1], points.map(|score| score.to_string()).join(","));
        let rows = (0..GRID).map(|row| self.row(row)).collect::<Vec<_>>().join("/");
        write!(
            f,
            "{seat}-{out}-0,0,0,0-0,0,0,0-{points}-{quiet_turns}-{{'dim':'8x8','boxOffset':1}}-{rows}"
        )
    }
}
