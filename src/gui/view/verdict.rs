//! The judge's word on one turn: in a review, tried again, in a puzzle, or from the tutor. Also the threats.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::steps::{LineStep, steps};
use super::text::Text;
use crate::analysis::{Class, Examination, Reason, ReviewedTurn, Threat};
use crate::game::{Played, Seat};
use crate::notation::said;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VerdictView {
    /// How many turns came before it.
    ply: usize,
    seat: Text<Seat>,
    played: String,
    loss: f32,
    class: Option<&'static str>,
    sign: Option<&'static str>,
    is_close: bool,
    reason: Option<String>,
    /// Whether the reason gives the best turn away.
    names_best: bool,
    line: Vec<LineStep>,
    best_line: Vec<LineStep>,
}

impl VerdictView {
    pub fn new(turn: &ReviewedTurn, reason: Option<&Reason>) -> Self {
        let ReviewedTurn { number, position, played, verdict, .. } = turn;
        let line =
            |line: Option<&Vec<Played>>| steps(position, line.into_iter().flatten().copied());
        Self {
            ply: number - 1,
            seat: Text(turn.seat()),
            played: said(position, played.turn),
            loss: verdict.loss,
            class: verdict.class.map(Class::name),
            sign: verdict.class.map(Class::sign),
            is_close: verdict.is_close,
            reason: reason.map(|it| it.text.clone()),
            names_best: reason.is_some_and(|it| !it.kind.is_of_played_line()),
            line: line(reason.map(|it| &it.line)),
            best_line: line(reason.map(|it| &it.best_line)),
        }
    }

    pub fn of(Examination { turn, reason }: &Examination) -> Self {
        Self::new(turn, reason.as_ref())
    }
}

#[derive(Serialize)]
pub struct ThreatView {
    text: String,
    moves: Vec<MoveView>,
}

impl ThreatView {
    pub fn of(Threat { before, turn, text }: &Threat) -> Self {
        Self { text: text.clone(), moves: moves_of(before, *turn) }
    }
}
