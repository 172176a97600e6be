//! One quick game from a position, and the luck in it.

mod player;

use player::Player;

use super::luck;
use crate::endgame::{FEW_PIECES, Solver, presumed_win};
use crate::eval::{Evaluator, Forecast, Model};
use crate::game::{History, Position, Rng, Roll, Seat, Turn};
use crate::search::{OnePly, Stop};

/// The most work that is spent on the position that the playouts start from.
const START_WORK: u64 = 2_000_000;
/// From a start with no more pieces, the playouts reach so few endings that all the small ones are solved.
/// From any other they reach hundreds, and those of more than a little work are played out.
const NEAR_PIECES: usize = 5;
const LITTLE_WORK: u64 = 3000;

/// How a playout ended.
#[derive(Clone, Copy, Debug)]
pub struct Playout {
    /// The result, or the forecast where the game was cut off.
    pub result: Forecast,
    /// What the dice added to the result. Its mean over all deals is zero.
    pub luck: Forecast,
}

/// Plays all four seats until the result is known. With dice each looks one turn ahead, and without it searches.
pub struct Simulator {
    one_ply: OnePly,
    evaluator: Box<dyn Evaluator>,
    solver: Solver,
    player: Player,
}

impl Simulator {
    pub fn new(model: &Model) -> Self {
        let solver = Solver::new(if model.solves() { model.solver_megabytes } else { 0 });
        Self {
            one_ply: OnePly::new(model),
            evaluator: model.evaluator(),
            solver,
            player: Player::new(model),
        }
    }

    /// Plays up to `horizon` turns. Each seat has its own stream of chance, fixed by `seed` and
    /// `deal`, so that games from different positions share their dice to the end.
    pub fn play(
        &mut self,
        start: &(Position, History),
        seed: u64,
        deal: u32,
        horizon: u32,
        stop: Stop<'_>,
    ) -> Playout {
        let mut rngs = Seat::ALL.map(|seat| Rng::seeded(seed, 4 * u64::from(deal) + seat as u64));
        let ((mut position, mut history), mut luck) = (start.clone(), Forecast::default());
        let is_near = position.living().len() <= NEAR_PIECES;

        for turn in 0..=horizon {
            let work = match position.living().len() {
                ..=FEW_PIECES if is_near => u64::MAX,
                ..=FEW_PIECES => LITTLE_WORK,
                _ if turn == 0 => START_WORK,
                _ => 0,
            };
            if let Some(result) = self.known(&position, work, stop) {
                return Playout { result, luck };
            }
            if turn == horizon {
                break;
            }
            let rng = &mut rngs[position.seat().index()];
            let chosen = match rng.throw(position.variant()) {
                Some(dice) => self.choose(&position, dice.roll()),
                None => {
                    let chosen = self.player.choose((&position, &history), turn, rng, stop);
                    chosen.map(|turn| (turn, Forecast::default()))
                }
            };
            let Some((turn, windfall)) = chosen else { break };
            (position, luck) =
                (history.advance(&position, position.after(turn)), luck.plus(1.0, &windfall));
        }
        Playout { result: self.evaluator.forecast(&position), luck }
    }

    /// The result, if it is there or takes no more than this work to find.
    fn known(&mut self, position: &Position, work: u64, stop: Stop<'_>) -> Option<Forecast> {
        let decided = Forecast::decided(position);
        if decided.is_some() || self.solver.megabytes() == 0 {
            return decided;
        }
        let cost = (work > 0).then(|| self.solver.cost(position)).flatten();
        match cost.filter(|cost| cost.work <= work) {
            Some(_) => Some(self.solver.solve(&[*position], None, stop).ok()?.pop()?.forecast),
            None => presumed_win(position),
        }
    }

    /// The turn for a roll, and the roll's luck; `None` in a finished game.
    fn choose(&mut self, position: &Position, roll: Roll) -> Option<(Turn, Forecast)> {
        let choices = self.one_ply.choices(position);
        let choice = choices.iter().find(|choice| choice.roll == roll)?;
        Some((choice.turn, luck::among(&choices, roll)))
    }
}
