//! Why a turn was worse than the best one.
//!
//! The lines after the two turns are played out by the rules, and what happens in each is listed as
//! `event`s. The `cause` is the weightiest of those that only one line has, and `words` says it.

mod cause;
mod event;
mod kind;
mod threat;
mod words;

#[cfg(test)]
mod tests;

pub use kind::ReasonKind;
pub use threat::{Threat, threats};

use cause::Cause;
use event::{Reply, Story};

use crate::eval::Forecast;
use crate::game::{History, Played, Position, Seat, Turn};
use crate::search::OnePly;

/// Without dice the lines are followed for so many of the mover's turns after the first.
const NEAR_ROUNDS: usize = 2;
/// If that gives no reason, they are followed for about so many turns of all seats.
const FAR_TURNS: usize = 16;
/// The least that is given as a reason, near and far. Far off, a pawn more or less is chance.
const LEAST_WEIGHTS: [f32; 2] = [0.7, 1.2];
/// The same with dice, where a weight is scaled by its chance: a pawn that 7 throws in 16 take just counts.
const LEAST_WEIGHT_WITH_DICE: f32 = 0.33;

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
    reply: Reply<'_>,
    (position, history): (&Position, &History),
    [played, best]: [&Searched; 2],
    has_one_answer: bool,
) -> Reason {
    let has_dice = position.rules().has_dice();
    let mut stories = [played, best].map(|line| match has_dice {
        true => Story::of_throws(one_ply, position, line.turns[0]),
        false => Story::of_line(reply, (position, history), line.turns, NEAR_ROUNDS),
    });
    let least_weight = if has_dice { LEAST_WEIGHT_WITH_DICE } else { LEAST_WEIGHTS[0] };
    let mut cause = cause::find(position, &stories, least_weight);
    if !has_dice && matches!(cause, Cause::None) {
        let seats = position.playing_count();
        stories = stories.map(|story| {
            let turns = Vec::from_iter(story.line.iter().map(|it| it.turn));
            Story::of_line(reply, (position, history), &turns, FAR_TURNS / seats)
        });
        cause = cause::find(position, &stories, LEAST_WEIGHTS[1]);
    }
    if matches!(cause, Cause::None) {
        cause = cause::chase(position, &stories);
    }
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
