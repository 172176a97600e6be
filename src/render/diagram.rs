//! A board with the played turn and the best one as arrows, drawn as SVG.

use std::fmt;

use crate::analysis::ReviewedTurn;
use crate::game::{Kind, Move, Piece, Square, Turn, Variant};
use crate::notation::{file_name, rank_name};

/// The side of a square.
const SIDE: u32 = 40;

/// A piece's name in `pieces.svg`: that in a FEN, unless two kinds share the letter.
#[derive(Clone, Copy, PartialEq)]
pub struct Symbol(pub Piece);

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.kind() {
            Kind::Bishop => write!(f, "{}Bishop", self.0.seat()),
            Kind::Knight => write!(f, "{}Knight", self.0.seat()),
            _ => self.0.fmt(f),
        }
    }
}

/// What every diagram of a page refers to: the pieces, and the empty board as `#board`.
pub struct Shapes;

impl fmt::Display for Shapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(include_str!("../../web/pieces.svg"))?;
        f.write_str(r#"<svg width="0" height="0" aria-hidden="true"><defs><g id="board">"#)?;
        for square in Square::all() {
            let (x, y) = corner(square);
            let fill = if (square.file() + square.rank()) % 2 == 0 { "#c4a37c" } else { "#f0e2c6" };
            write!(f, r#"<path d="M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z" fill="{fill}"/>"#)?;
        }
        f.write_str("</g></defs></svg>")
    }
}

/// The position before a turn. The page's style sheet colours the arrows.
pub struct Diagram<'a>(pub &'a ReviewedTurn);

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ReviewedTurn { position, played, verdict, .. } = self.0;
        write!(f, r#"<svg class="diagram" viewBox="-18 0 {0} {0}" role="img" "#, 8 * SIDE + 18)?;
        write!(f, r##"aria-label="{position}"><use href="#board"/>"##)?;
        edges(f, position.variant())?;
        for (square, piece) in position.board().iter() {
            let (x, y) = corner(square);
            let place = format!(r#"x="{x}" y="{y}" width="{SIDE}" height="{SIDE}""#);
            let (symbol, is_dead) = (Symbol(piece), position.out().contains(piece.seat()));
            let fade = if is_dead { r#" opacity=".3""# } else { "" };
            write!(f, r##"<use href="#{symbol}" {place}{fade}/>"##)?;
            if piece.kind() == Kind::Pawn && !is_dead {
                let (angle, (x, y)) = (90 * piece.seat().index(), centre(square));
                write!(f, r##"<use href="#heading" class="{}" {place} "##, piece.seat())?;
                write!(f, r#"transform="rotate({angle} {x} {y})"/>"#)?;
            }
        }
        arrows(f, played.turn, "played", 5.0)?;
        arrows(f, verdict.best, "best", 2.8)?;
        f.write_str("</svg>")
    }
}

/// The names of the files and the ranks, as the turns of the page have them.
fn edges(f: &mut fmt::Formatter<'_>, variant: Variant) -> fmt::Result {
    (0..8).try_for_each(|line| {
        let (x, y) = centre(Square::new(line, line));
        write!(f, r#"<text x="{x}" y="{}">{}</text>"#, 8 * SIDE + 13, file_name(variant, line))?;
        write!(f, r#"<text x="-9" y="{}">{}</text>"#, y + 4, rank_name(variant, line))
    })
}

/// `half` is half the width of a shaft. The thinner arrows go on top, so both show on one path.
fn arrows(f: &mut fmt::Formatter<'_>, turn: Turn, class: &str, half: f32) -> fmt::Result {
    turn.moves().try_for_each(|Move { from, to }| {
        let ((x, y), end) = (centre(from), centre(to));
        let (across, down) = (end.0 as f32 - x as f32, end.1 as f32 - y as f32);
        let (tip, angle) = (across.hypot(down) - 5.0, down.atan2(across).to_degrees());
        let (neck, barb) = (tip - 10.0 - half, half + 5.0);
        write!(f, r#"<path class="{class}" transform="translate({x} {y}) rotate({angle:.1})" "#)?;
        write!(
            f,
            r#"d="M9 -{half}H{neck:.1}V-{barb:.1}L{tip:.1} 0 {neck:.1} {barb:.1}V{half}H9z"/>"#
        )
    })
}

fn corner(square: Square) -> (u32, u32) {
    (SIDE * u32::from(square.file()), SIDE * u32::from(7 - square.rank()))
}

fn centre(square: Square) -> (u32, u32) {
    let (x, y) = corner(square);
    (x + SIDE / 2, y + SIDE / 2)
}
