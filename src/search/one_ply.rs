//! A look one turn ahead, quick enough for luck, rollouts and self-play.

use arrayvec::ArrayVec;

use super::candidates::{Candidates, best_for};
use super::{Objective, movepick};
use crate::eval::{Evaluation, Forecast};
use crate::game::{Position, Roll, Turn};

/// The turn that the mover likes best for a roll.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub roll: Roll,
    pub chance: f32,
    pub turn: Turn,
    /// The static forecast after the turn.
    pub forecast: Forecast,
}

/// Its answers depend on the position and the roll alone.
pub struct OnePly(Candidates);

impl OnePly {
    pub fn new(evaluation: &Evaluation) -> Self {
        Self(Candidates::new(evaluation.evaluator()))
    }

    /// The choice for each roll of the variant; none in a finished game.
    pub fn choices(&mut self, position: &Position) -> ArrayVec<Choice, 10> {
        self.0.reset();
        movepick::push_likely(&mut self.0, position, Objective::Auto.within(position.variant()));
        let rolls = if position.is_over() { &[] } else { position.rules().rolls };
        let choose = |&(roll, chance): &(Roll, f32)| {
            let best = best_for(&self.0.stack, roll);
            Choice { roll, chance, turn: best.turn, forecast: best.forecast }
        };
        rolls.iter().map(choose).collect()
    }
}
