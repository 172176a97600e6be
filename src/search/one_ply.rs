//! A look one turn ahead, quick enough for luck, rollouts and self-play.

use arrayvec::ArrayVec;

use super::candidates::{Candidate, Candidates, best_for};
use super::{Objective, movepick};
use crate::eval::{Forecast, Model, exp};
use crate::game::{Position, Rng, Roll, Turn};

/// The turn that the mover likes best for a roll.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub roll: Roll,
    pub chance: f32,
    pub turn: Turn,
    /// The static forecast after the turn.
    pub forecast: Forecast,
}

/// Its choices depend on the position and the roll alone.
pub struct OnePly {
    model: Model,
    candidates: Candidates,
}

impl OnePly {
    pub fn new(model: &Model) -> Self {
        Self { model: model.clone(), candidates: Candidates::new(model.evaluator()) }
    }

    /// The choice for each roll of the variant; none in a finished game.
    pub fn choices(&mut self, position: &Position) -> ArrayVec<Choice, 10> {
        self.candidates.reset();
        let objective = Objective::Auto.within(position.variant());
        let params = self.model.params(position.variant());
        movepick::push_likely(&mut self.candidates, position, objective, &params);
        let rolls = if position.is_over() { &[] } else { position.rules().rolls };
        let choose = |&(roll, chance): &(Roll, f32)| {
            let best = best_for(&self.candidates.stack, roll);
            Choice { roll, chance, turn: best.turn, forecast: best.forecast }
        };
        rolls.iter().map(choose).collect()
    }

    /// The turns that the last [`Self::choices`] looked at, with their scores.
    pub fn scores(&self) -> impl Iterator<Item = (Turn, f32)> + Clone {
        self.candidates.stack.iter().map(|candidate| (candidate.turn, candidate.score))
    }

    /// Draws one of those turns, and gives its static forecast. A turn that scores `temperature` less than
    /// another has 1/e of its odds.
    pub fn draw(&self, roll: Roll, temperature: f32, rng: &mut Rng) -> (Turn, Forecast) {
        let best = best_for(&self.candidates.stack, roll);
        let allowed = self.candidates.stack.iter().filter(|it| it.rolls.contains(roll));
        let drawn =
            rng.weighted(allowed.map(|it| (it, exp((it.score - best.score) / temperature))));
        let Candidate { turn, forecast, .. } = *drawn.unwrap_or(best);
        (turn, forecast)
    }
}
