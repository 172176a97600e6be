//! A position as people look at it: as text, and as a picture.

use super::{Kind, Piece, Position, Square};
use crate::game::Variant;
use crate::notation::{file_name, rank_name};

/// The side of a square, and the margin that holds the names of the files and ranks.
const SIDE: u32 = 44;
const MARGIN: u32 = 18;
/// Those of the pieces in `pieces.svg`, by seat.
const COLOURS: [&str; 4] = ["#d93a32", "#3d8bf0", "#f9cf28", "#1c8a50"];

impl Position {
    /// The board, the state of the game and the points, as the protocol's `d` prints them.
    pub fn diagram(&self) -> String {
        Vec::from_iter(crate::engine::diagram(&self.0, None)).join("\n")
    }

    /// The board with the points under it, as an SVG picture that needs no other file. In `modern` its
    /// edges are named as on chess.com.
    ///
    /// ```
    /// use chaturaji::{Position, Variant};
    ///
    /// assert!(Position::start(Variant::Modern).svg().contains(">k</text>"));
    /// ```
    pub fn svg(&self) -> String {
        let width = MARGIN + 8 * SIDE;
        let height = width + 2 * MARGIN;
        let squares = String::from_iter(Square::all().map(|at| square(at, self.0.variant())));
        let pieces = String::from_iter(self.pieces().map(|(at, piece)| self.piece(at, piece)));
        let scores = String::from_iter(super::Seat::ALL.map(|seat| {
            let x = MARGIN + 2 * SIDE * seat.index() as u32;
            let y = width + MARGIN / 2;
            let is_to_move = seat == self.seat_to_move() && !self.is_over();
            format!(
                r##"<use href="#seat-{seat}" x="{x}" y="{y}" width="18" height="18"/><text x="{}" y="{}">{}{}</text>"##,
                x + 22,
                y + 13,
                self.score(seat),
                if is_to_move { " to move" } else { "" },
            )
        }));
        let shapes =
            include_str!("../../web/pieces.svg").split_once('>').map_or("", |(_, rest)| rest);
        let shapes = shapes.trim_end().trim_end_matches("</svg>");
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{self}">{shapes}<g font-family="sans-serif" font-size="12" fill="#808080">{squares}{scores}</g>{pieces}</svg>"##
        )
    }

    /// A dead piece is faint, and a living pawn shows which way it goes.
    fn piece(&self, at: Square, piece: Piece) -> String {
        let (x, y) = corner(at);
        let place = format!(r#"x="{x}" y="{y}" width="{SIDE}" height="{SIDE}""#);
        let seat = piece.seat();
        let symbol = match piece.kind() {
            Kind::Bishop => format!("{seat}Bishop"),
            Kind::Knight => format!("{seat}Knight"),
            _ => piece.to_string(),
        };
        let more = match piece.kind() {
            _ if self.is_out(seat) => r#" opacity=".3""#.to_owned(),
            Kind::Pawn => format!(
                r##"/><use href="#heading" {place} color="{}" transform="rotate({} {} {})""##,
                COLOURS[seat.index()],
                90 * seat.index(),
                x + SIDE / 2,
                y + SIDE / 2,
            ),
            _ => String::new(),
        };
        format!(r##"<use href="#{symbol}" {place}{more}/>"##)
    }
}

fn corner(square: Square) -> (u32, u32) {
    (MARGIN + SIDE * u32::from(square.file()), SIDE * u32::from(7 - square.rank()))
}

fn square(square: Square, variant: Variant) -> String {
    let (x, y) = corner(square);
    let is_dark = (square.file() + square.rank()).is_multiple_of(2);
    let fill = if is_dark { "#c4a37c" } else { "#f0e2c6" };
    let mut text =
        format!(r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>"#);
    let file = file_name(variant, square.file());
    let rank = rank_name(variant, square.rank());
    if square.rank() == 0 {
        text += &format!(r#"<text x="{}" y="{}">{file}</text>"#, x + SIDE / 2 - 3, y + SIDE + 14);
    }
    if square.file() == 0 {
        text += &format!(r#"<text x="2" y="{}">{rank}</text>"#, y + SIDE / 2 + 4);
    }
    text
}
