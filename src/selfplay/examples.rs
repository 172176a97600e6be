//! The targets that a game teaches.
//!
//! A position's target is its forecast before the throw, plus a fading share of the errors that the
//! rest of the game reveals: TD(λ) with the luck of the dice taken out.

use arrayvec::ArrayVec;

use super::player::{DULL_SHARE, LOSS_STEPS, SearchedGame, is_dull};
use crate::eval::{Forecast, exp};
use crate::game::{MOST_MOVES, Position, Rng};

/// The share of the next position's error that reaches back one turn.
const LAMBDA: f32 = 0.8;
/// The policy learns to give 1/e of the best move's odds to one that loses this many points.
const TEMPERATURE: f32 = 0.25;

#[derive(Clone)]
pub struct Example {
    pub position: Position,
    pub target: Forecast,
    losses: ArrayVec<u8, MOST_MOVES>,
}

impl Example {
    /// The odds that the policy should give each move, in the order in which the board lists them.
    #[inline(always)]
    pub fn odds(&self) -> impl Iterator<Item = f32> {
        self.losses.iter().map(|&loss| exp(f32::from(loss) * (-1.0 / (LOSS_STEPS * TEMPERATURE))))
    }
}

impl SearchedGame {
    /// Adds the game's examples to a list. `rng` picks which of the dull ones are left out.
    pub fn teach(&self, rng: &mut Rng, examples: &mut Vec<Example>) {
        let mut later = Forecast::settled(&self.end);
        let targets = self.findings.iter().rev().map(|finding| {
            let error = finding.after.map_or(Forecast::default(), |after| later.plus(-1.0, &after));
            later = finding.before.plus(LAMBDA, &error);
            later
        });
        let targets: Vec<_> = targets.collect();
        let mut position = Position::start(self.end.variant());
        for (finding, target) in self.findings.iter().zip(targets.into_iter().rev()) {
            if !is_dull(&position) || rng.below(DULL_SHARE) == 0 {
                examples.push(Example { position, target, losses: finding.losses.clone() });
            }
            position = position.after(finding.turn);
        }
    }
}
