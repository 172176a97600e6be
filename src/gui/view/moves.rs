//! What moves did, so that the page can draw them without knowing why.

use std::collections::BTreeMap;

use serde::Serialize;

use super::text::Text;
use crate::game::{Board, Move, PartialTurn, Piece, Position, Roll, Square, Turn};
use crate::render::Symbol;

#[derive(Serialize)]
pub struct Placed {
    square: Text<Square>,
    pub piece: Text<Symbol>,
}

#[derive(Serialize)]
pub struct MoveView {
    piece: Text<Symbol>,
    from: Text<Square>,
    to: Text<Square>,
    pub captures: Vec<Placed>,
    promotions: Vec<Placed>,
}

/// A move with the board that it leaves.
#[derive(Serialize)]
pub struct StepView {
    #[serde(flatten)]
    made: MoveView,
    pieces: Pieces,
}

pub type Pieces = BTreeMap<Text<Square>, Text<Symbol>>;

pub fn pieces(board: &Board) -> Pieces {
    board.iter().map(|(square, piece)| (Text(square), Text(Symbol(piece)))).collect()
}

fn placed(list: &[(Square, Piece)]) -> Vec<Placed> {
    list.iter()
        .map(|&(square, piece)| Placed { square: Text(square), piece: Text(Symbol(piece)) })
        .collect()
}

/// Makes a move and describes it, if it is legal.
fn make(partial: &mut PartialTurn, made: Move) -> Option<MoveView> {
    let piece = Text(Symbol(partial.board().at(made.from)?));
    let step = partial.play(made).ok()?;
    let (captures, promotions) = (placed(&step.captures), placed(&step.promotions));
    Some(MoveView { piece, from: Text(made.from), to: Text(made.to), captures, promotions })
}

pub fn step(partial: &mut PartialTurn, made: Move) -> Option<StepView> {
    Some(StepView { made: make(partial, made)?, pieces: pieces(partial.board()) })
}

pub fn moves_of(position: &Position, turn: Turn) -> Vec<MoveView> {
    let mut partial = position.begin(Roll::FREE);
    turn.moves().map_while(|made| make(&mut partial, made)).collect()
}

pub fn steps_of(position: &Position, turn: Turn) -> Vec<StepView> {
    let mut partial = position.begin(Roll::FREE);
    turn.moves().map_while(|made| step(&mut partial, made)).collect()
}
