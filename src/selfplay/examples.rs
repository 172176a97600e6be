//! The targets that a game teaches.
//!
//! A position's target is its forecast before the throw, plus a fading share of the errors that the
//! rest of the game reveals: TD(λ) with the luck of the dice taken out.

use arrayvec::ArrayVec;

use super::player::{LOSS_STEPS, LOW_STAKES_SHARE, SearchedGame, has_low_stakes};
use crate::eval::{Forecast, exp};
use crate::game::{MOST_MOVES, Position, Rng};

/// The policy learns to give 1/e of the best move's odds to one that loses this many points.
const TEMPERATURE: f32 = 0.25;
/// A position with this many living pieces, or more, has the weight 1.
const PIECES_AT_UNIT_WEIGHT: f32 = 16.0;

/// How the positions of a game become examples.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The share of the next position's error that reaches back one turn.
    pub lambda: f32,
    /// The same in an ending, which has at most `ending_pieces` living pieces.
    pub ending_lambda: f32,
    pub ending_pieces: usize,
    /// An example weighs more the fewer its pieces are, up to this.
    pub ending_weight: f32,
    /// Whether most positions with low stakes are left out.
    pub thins_low_stakes: bool,
}

impl Targets {
    /// Endings are treated as the rest of the game.
    pub const PLAIN: Self = Self {
        lambda: 0.8,
        ending_lambda: 0.8,
        ending_pieces: 0,
        ending_weight: 1.0,
        thins_low_stakes: true,
    };
}

#[derive(Clone)]
pub struct Example {
    pub position: Position,
    pub target: Forecast,
    /// Multiplies the loss of the forecast.
    pub weight: f32,
    losses: ArrayVec<u8, MOST_MOVES>,
}

impl Example {
    /// One that teaches the policy nothing.
    pub fn of_forecast(position: Position, target: Forecast, weight: f32) -> Self {
        Self { position, target, weight, losses: ArrayVec::new() }
    }

    /// The odds that the policy should give each move, in the order in which the board lists them.
    #[inline(always)]
    pub fn odds(&self) -> impl Iterator<Item = f32> {
        self.losses.iter().map(|&loss| exp(f32::from(loss) * (-1.0 / (LOSS_STEPS * TEMPERATURE))))
    }
}

impl SearchedGame {
    /// Adds the game's examples to a list, from its end backwards. `rng` picks which are left out.
    pub fn teach(&self, targets: &Targets, rng: &mut Rng, examples: &mut Vec<Example>) {
        let positions: Vec<_> = self.positions().collect();
        let weight = |position: &Position| {
            let pieces = position.living().len() as f32;
            (PIECES_AT_UNIT_WEIGHT / pieces).clamp(1.0, targets.ending_weight)
        };
        for &(position, target) in &self.solved {
            examples.push(Example::of_forecast(position, target, weight(&position)));
        }
        let mut target = self.result();
        for (finding, &position) in self.findings.iter().zip(&positions).rev() {
            let is_ending = position.living().len() <= targets.ending_pieces;
            let lambda = if is_ending { targets.ending_lambda } else { targets.lambda };
            let error =
                finding.after.map_or(Forecast::default(), |after| target.plus(-1.0, &after));
            target = finding.before.plus(lambda, &error);
            let is_thinned = targets.thins_low_stakes && has_low_stakes(&position);
            if !is_thinned || rng.below(LOW_STAKES_SHARE) == 0 {
                let weight = weight(&position);
                examples.push(Example { position, target, weight, losses: finding.losses.clone() });
            }
        }
    }
}
