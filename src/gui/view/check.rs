//! What the position editor is told about its draft.

use serde::Serialize;

use super::text::{Text, letter};
use crate::game::{Family, Piece, Position, Seat, Variant};
use crate::gui::typed;
use crate::render::Symbol;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckView {
    /// Why it is not legal.
    problem: Option<String>,
    /// All six fields of a legal one.
    fen: Option<Text<Position>>,
    variant: Text<Variant>,
    is_over: bool,
    /// The pieces of the variant, each with its name in a FEN.
    pieces: Vec<(Text<Symbol>, String)>,
    /// Whether the fourth field has the kings taken, and not the seats that are out.
    counts_kings: bool,
}

impl CheckView {
    pub fn new(fen: &str, variant: Variant) -> Self {
        let read = typed::position(fen, variant);
        let variant = read.as_ref().map_or(variant, Position::variant);
        let army = |seat| {
            variant.rules().kinds.map(|kind| {
                (Text(Symbol(Piece::new(seat, kind))), format!("{seat}{}", letter(kind)))
            })
        };
        Self {
            problem: read.as_ref().err().map(|cause| format!("Not legal: {cause}.")),
            is_over: read.as_ref().is_ok_and(Position::is_over),
            fen: read.ok().map(Text),
            variant: Text(variant),
            pieces: Seat::ALL.into_iter().flat_map(army).collect(),
            counts_kings: variant.rules().family == Family::Historic,
        }
    }
}
