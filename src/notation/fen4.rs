//! FEN4, in which chess.com writes the positions of `modern`.

use std::fmt;

use super::names::{kind_letter, piece, seat, whole};
use super::site::{GRID, MARGIN};
use super::turn::DASHES;
use super::{Quoted, counted};
use crate::game::{
    Bitboard, Board, Kind, KingsTaken, Piece, Position, Seat, SeatSet, Setup, Square, Variant,
};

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
    #[error("the FEN4 has a dead {} of no colour, and no seat that is out can have had it", .0.name())]
    Ownerless(Kind),
}

/// The settings between the braces that change no rule.
const HARMLESS_SETTINGS: [&str; 8] =
    ["dim", "boxOffset", "enPassant", "resigned", "flagged", "stalemated", "gameOver", "uniquify"];

/// Whether a text is meant as a FEN4, which starts with a letter and a dash as no FEN does.
pub fn is_fen4(text: &str) -> bool {
    let mut characters = text.trim_start_matches(is_ignored).chars();
    characters.next().is_some_and(|first| first.is_ascii_alphabetic())
        && characters.next().is_some_and(|second| DASHES.contains(second))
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
    let castling = [kingside?, queenside?];
    let points = points?;
    let quiet_turns = quiet_turns?;
    let mut settings = "";
    if let Some(braced) = rest.strip_prefix('{') {
        (settings, *rest) = braced.split_once("}-").ok_or(Fen4Error::Missing("its rows"))?;
    }
    let Rows { mut board, dead, colourless } = rows(rest)?;
    if castling != [SeatSet::EMPTY; 2] {
        return Err(Fen4Error::OtherGame("castling".to_owned()));
    }
    let settings = setting_names(settings);
    if let Some(name) = settings.iter().find(|name| !HARMLESS_SETTINGS.contains(&name.as_str())) {
        return Err(Fen4Error::OtherGame(format!("the setting {}", Quoted::new(name))));
    }
    for seat in dead.iter() {
        if !out.contains(seat) && board.has(seat, Kind::King) {
            return Err(Fen4Error::DeadWhileLiving(seat));
        }
        out.insert(seat);
    }
    Seat::ALL.into_iter().filter(|&it| !board.has(it, Kind::King)).for_each(|it| out.insert(it));
    give_owners(&mut board, out, colourless)?;
    // When a game is over, the site need not pass the turn on to a living seat.
    let is_over = settings.iter().any(|name| name == "gameOver");
    let living = (0..4).map(|steps| seat.plus(steps)).find(|&it| !out.contains(it));
    let seat = living.filter(|_| is_over).unwrap_or(seat);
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

/// The names in a text such as `'dim':'8x8','enPassant':('','e6:e7','','')`.
fn setting_names(settings: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut word = String::new();
    let mut is_quoted = false;
    for character in settings.chars() {
        match character {
            '\'' | '‘' | '’' => is_quoted = !is_quoted,
            ':' if !is_quoted => names.push(std::mem::take(&mut word)),
            ',' if !is_quoted => word.clear(),
            _ => word.push(character),
        }
    }
    names
}

/// Gives each dead piece of no colour to a seat that is out. The rules do not ask whose it was.
fn give_owners(
    board: &mut Board,
    out: SeatSet,
    mut pieces: Vec<(Square, Kind)>,
) -> Result<(), Fen4Error> {
    let start = *Position::start(Variant::Modern).board();
    // Not every seat can take a king or a pawn, so they choose first.
    pieces.sort_by_key(|&(_, kind)| (kind != Kind::King, kind != Kind::Pawn));
    for (square, kind) in pieces {
        let has_room = |&seat: &Seat| match kind {
            Kind::King if board.has(seat, kind) => false,
            Kind::Pawn if Bitboard::far_edge(seat).contains(square) => false,
            _ => board.army(seat).len() < start.army(seat).len(),
        };
        let owner = out.iter().filter(has_room).min_by_key(|&it| !start.army(it).contains(square));
        board.put(square, Piece::new(owner.ok_or(Fen4Error::Ownerless(kind))?, kind));
    }
    Ok(())
}

/// What the rows of a FEN4 hold.
struct Rows {
    board: Board,
    /// The seats that have a piece marked as dead.
    dead: SeatSet,
    /// Dead pieces that name no seat, which are not on the board yet.
    colourless: Vec<(Square, Kind)>,
}

impl Rows {
    fn put(&mut self, square: Square, cell: &str) -> Result<(), Fen4Error> {
        let name = cell.strip_prefix('d').unwrap_or(cell);
        let is_dead = name != cell;
        let kind = Kind::MODERN.into_iter().find(|&it| name.chars().eq([kind_letter(it)]));
        if let Some(kind) = kind.filter(|_| is_dead) {
            self.colourless.push((square, kind));
            return Ok(());
        }
        let piece = whole(|input| piece(Kind::MODERN, input), name);
        let piece = piece.ok_or_else(|| Fen4Error::Field {
            field: "a cell",
            text: Quoted::new(cell),
            expected: "x, a number, or a piece of Chaturaji, as in rK or dyB",
        })?;
        self.board.put(square, piece);
        is_dead.then(|| self.dead.insert(piece.seat()));
        Ok(())
    }
}

fn rows(text: &str) -> Result<Rows, Fen4Error> {
    let mut rows = Rows { board: Board::EMPTY, dead: SeatSet::EMPTY, colourless: Vec::new() };
    let count = text.split('/').count();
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
            let is_wall = cell.eq_ignore_ascii_case("x");
            let gap = cell.parse::<u8>().ok().filter(|&gap| gap > 0);
            for _ in 0..gap.unwrap_or(1) {
                let square = inside(column)
                    .zip(inside(GRID - 1 - row))
                    .map(|(file, rank)| Square::new(file, rank));
                column += 1;
                match square {
                    _ if column > GRID => {}
                    None if is_wall => {}
                    Some(_) if gap.is_some() => {}
                    Some(square) if !is_wall => rows.put(square, cell)?,
                    _ => return Err(other_board()),
                }
            }
        }
        if column != GRID {
            return Err(Fen4Error::RowLength(row + 1, column));
        }
    }
    Ok(rows)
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
        let seat = &seat.name()[..1];
        let points = points.map(|score| score.to_string()).join(",");
        let rows = (0..GRID).map(|row| self.row(row)).collect::<Vec<_>>().join("/");
        write!(
            f,
            "{seat}-{out}-0,0,0,0-0,0,0,0-{points}-{quiet_turns}-{{'dim':'8x8','boxOffset':1}}-{rows}"
        )
    }
}
