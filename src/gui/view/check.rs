//! What the position editor is told about its draft.

use serde::Serialize;

use super::text::{Edges, Text, letter};
use crate::game::{Family, Kind, Piece, Position, Seat, Setup, Variant};
use crate::notation::{parse_setup, variant_of};
use crate::render::Symbol;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CheckView {
    /// Why it is not legal.
    problem: Option<String>,
    /// All six fields, if they can be read. The position need not be legal.
    fen: Option<Text<Setup>>,
    /// The seats that take no turns.
    out: Vec<Text<Seat>>,
    edges: Edges,
    variant: Text<Variant>,
    is_over: bool,
    /// The pieces of the variant, each with its name in a FEN.
    pieces: Vec<(Text<Symbol>, String)>,
    /// Whether the fourth field has the kings taken, and not the seats that are out.
    counts_kings: bool,
}

impl CheckView {
    pub fn new(fen: &str, variant: Variant) -> Self {
        let variant = variant_of(fen, variant);
        let setup = match fen.trim() {
            "" => Ok(Position::start(variant).setup()),
            _ => parse_setup(fen, variant),
        };
        let read = setup.clone().and_then(|setup| Ok(setup.validate(variant)?));
        let counts_kings = variant.rules().family == Family::Historic;
        let is_out = |&seat: &Seat| {
            setup.as_ref().is_ok_and(|Setup { board, out, .. }| match counts_kings {
                true => board.army(seat).is_empty(),
                false => out.contains(seat) || !board.has(seat, Kind::King),
            })
        };
        let army = |seat| {
            variant.rules().kinds.map(|kind| {
                (Text(Symbol(Piece::new(seat, kind))), format!("{seat}{}", letter(kind)))
            })
        };
        Self {
            problem: read.as_ref().err().map(|cause| format!("Not legal: {cause}.")),
            is_over: read.as_ref().is_ok_and(Position::is_over),
            out: Seat::ALL.into_iter().filter(is_out).map(Text).collect(),
            fen: setup.ok().map(Text),
            edges: Edges::of(variant),
            variant: Text(variant),
            pieces: Seat::ALL.into_iter().flat_map(army).collect(),
            counts_kings,
        }
    }
}
