//! Why a turn was worse than the best one.
//!
//! The lines after the two turns are played out by the rules, and what happens in each is listed as
//! `event`s. The `cause` is the weightiest of those that only one line has, and `words` says it.

mod cause;
mod event;
mod kind;
mod words;

#[cfg(test)]
mod tests;

pub use kind::ReasonKind;

use crate::eval::Forecast;
use crate::game::{History, Played, Position, Seat, Turn};
use crate::search::OnePly;

/// The search's line after a turn, which starts with that turn.
pub struct Searched<'a> {
    pub turns: &'a [Turn],
    pub forecast: Forecast,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub kind: ReasonKind,
    /// Whole sentences, which call the seats by their colours.
    pub text: String,
    /// They start with the played turn and with the best one, and go at least as far as the text speaks of.
    pub line: Vec<Played>,
    pub best_line: Vec<Played>,
    /// Whether every turn but the best would have been marked too.
    pub has_one_answer: bool,
}

pub fn explain(
    one_ply: &mut OnePly,
    (position, history): (&Position, &History),
    played: &Searched,
    best: &Searched,
    has_one_answer: bool,
) -> Reason {
    let stories =
        [played, best].map(|line| event::Story::of(one_ply, (position, history), line.turns));
    let cause = cause::find(position, &stories);
    let gain = |seat: &Seat| {
        let merit = |line: &Searched| line.forecast.merit(position.rules(), *seat);
        merit(played) - merit(best)
    };
    let rivals = (1..4).map(|steps| position.seat().plus(steps));
    let gainer = rivals.max_by(|a, b| gain(a).total_cmp(&gain(b))).filter(|seat| gain(seat) > 0.0);
    let [line, best_line] = cause.lines(&stories);
    let text = words::say(position, &cause, best.turns[0], gainer);
    Reason { kind: cause.kind(), text, line, best_line, has_one_answer }
}
