//! Games of a net against itself, and the targets that they teach.
//!
//! At each position the best turn is found for every roll, which gives the exact expectation one
//! turn ahead. The target is that expectation plus a fading share of the errors that the rest of
//! the game reveals: TD(λ) with the luck of the dice taken out.

use crate::eval::{Evaluation, Forecast};
use crate::game::{Position, Rng, Roll, Variant};
use crate::search::OnePly;

/// The share of the next position's error that reaches back one turn.
const LAMBDA: f32 = 0.7;
/// One turn in this many is random, so that the net also sees what bad turns lead to.
const EXPLORE_ONE_IN: usize = 40;
/// A game without dice opens with up to this many random turns.
const MOST_OPENING_TURNS: usize = 12;
/// With this many quiet turns, or this few pieces, positions are much alike and little is at
/// stake. They fill most of a game, so only one in three is kept.
const DULL_TURNS: u8 = 16;
const DULL_PIECES: usize = 6;

#[derive(Clone, Copy)]
pub struct Example {
    pub position: Position,
    pub target: Forecast,
}

/// Plays one game, and returns its samples and its last position.
pub fn play(evaluation: &Evaluation, variant: Variant, rng: &mut Rng) -> (Vec<Example>, Position) {
    let mut one_ply = OnePly::new(evaluation);
    let mut position = Position::start(variant);
    let opening = if variant.rules().has_dice() { 0 } else { rng.below(MOST_OPENING_TURNS + 1) };
    // Each position with its expectation, and the forecast after the turn if that was the best.
    let mut line: Vec<(Example, Option<Forecast>)> = Vec::new();
    while !position.is_over() {
        let choices = one_ply.choices(&position);
        let target = choices
            .iter()
            .fold(Forecast::default(), |sum, choice| sum.plus(choice.chance, &choice.forecast));
        let roll = Roll::of(rng.throw(variant));
        let explore = line.len() < opening || rng.below(EXPLORE_ONE_IN) == 0;
        let best = choices.iter().find(|choice| choice.roll == roll && !explore);
        line.push((Example { position, target }, best.map(|choice| choice.forecast)));
        position = position.after(best.map(|choice| choice.turn).unwrap_or_else(|| {
            let turns = position.legal_turns(roll);
            turns[rng.below(turns.len())]
        }));
    }
    let mut later = Forecast::settled(&position);
    for (sample, expected) in line.iter_mut().rev() {
        if let Some(expected) = expected {
            sample.target = sample.target.plus(LAMBDA, &later.plus(-1.0, expected));
        }
        later = sample.target;
    }
    let samples = line.into_iter().map(|(sample, _)| sample);
    let kept = samples.filter(|sample| !is_dull(&sample.position) || rng.below(3) == 0);
    (kept.collect(), position)
}

fn is_dull(position: &Position) -> bool {
    position.quiet_turns() >= DULL_TURNS || position.board().occupied().len() <= DULL_PIECES
}
