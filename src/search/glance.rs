//! A look one turn ahead, quick enough for luck, rollouts and self-play.

use arrayvec::ArrayVec;

use super::Objective;
use super::survey::{Surveyor, best_for};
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
pub struct Glance(Surveyor);

impl Glance {
    pub fn new(evaluation: &Evaluation) -> Self {
        Self(Surveyor::new(evaluation.evaluator()))
    }

    /// The choice for each roll of the variant; none in a finished game.
    pub fn choices(&mut self, position: &Position) -> ArrayVec<Choice, 10> {
        self.look(position, Roll::FREE).collect()
    }

    /// The choice for one roll of the variant.
    pub fn choose(&mut self, position: &Position, roll: Roll) -> Option<Choice> {
        self.look(position, roll).next()
    }

    fn look(&mut self, position: &Position, only: Roll) -> impl Iterator<Item = Choice> {
        self.0.reset();
        self.0.list_likely(position, only, Objective::Lead);
        let rolls = if position.is_over() { &[] } else { position.variant().rolls() };
        let wanted = rolls.iter().filter(move |&&(roll, _)| only == Roll::FREE || only == roll);
        wanted.map(|&(roll, chance)| {
            let best = best_for(&self.0.stack, roll);
            Choice { roll, chance, turn: best.turn, forecast: best.forecast }
        })
    }
}
