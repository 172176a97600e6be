//! One quick game from a position, and the luck in it.

use super::luck;
use crate::endgame::{FEW_PIECES, Solver, presumed_win};
use crate::eval::{Evaluator, Forecast, Model};
use crate::game::{History, Position, Rng, Roll, Seat, Turn, mix};
use crate::search::{Objective, OnePly, Stop};

/// Without dice, a move this many points worse than another is played 1/e times as often.
const TEMPERATURE: f32 = 0.1;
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
    /// What chance added to the result. Its mean over all deals is zero.
    pub luck: Forecast,
}

/// Plays all four seats, each looking one turn ahead, until the result is known.
pub struct Simulator {
    one_ply: OnePly,
    evaluator: Box<dyn Evaluator>,
    solver: Solver,
    /// The moves to draw from, each with its forecast and its odds.
    lots: Vec<(Turn, Forecast, f32)>,
}

impl Simulator {
    pub fn new(model: &Model) -> Self {
        let solver = Solver::new(if model.solves() { model.solver_megabytes } else { 0 });
        Self { one_ply: OnePly::new(model), evaluator: model.evaluator(), solver, lots: Vec::new() }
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
                None => self.draw(&position, &history, rng.below(usize::MAX) as u64),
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

    /// Without dice every game would be the same, so the move is drawn by lot, the better ones
    /// far more often. The draw then has a luck of its own, just as a roll has.
    fn draw(
        &mut self,
        position: &Position,
        history: &History,
        ticket: u64,
    ) -> Option<(Turn, Forecast)> {
        let (seat, mut top) = (position.seat(), f32::MIN);
        let (objective, history) =
            (Objective::Auto.within(position.variant()), history.including(position));
        self.lots.clear();
        position.begin(Roll::FREE).for_each_turn(|partial| {
            let mut next = partial.end();
            history.end_if_repeated(&[], &mut next);
            let forecast = self.evaluator.forecast(&next);
            top = top.max(objective.score(&forecast, seat));
            self.lots.push((partial.turn(), forecast, 0.0));
        });
        for (_, forecast, odds) in &mut self.lots {
            *odds = ((objective.score(forecast, seat) - top) / TEMPERATURE).exp();
        }
        let times = self.lots.iter().map(|lot| (delay(ticket, lot.0) / lot.2, lot));
        let (_, &(turn, drawn, _)) = times.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let total: f32 = self.lots.iter().map(|&(.., odds)| odds).sum();
        let less_mean = |sum: Forecast, lot: &(_, _, f32)| sum.plus(-lot.2 / total, &lot.1);
        Some((turn, self.lots.iter().fold(drawn, less_mean)))
    }
}

/// An exponentially distributed time. If each move takes its delay divided by its odds, each is
/// first in proportion to its odds, and like positions with one ticket mostly draw the same move.
fn delay(ticket: u64, turn: Turn) -> f32 {
    let code = turn.moves().map(|made| 64 * made.from.index() + made.to.index()).sum::<usize>();
    let uniform = ((mix(ticket ^ code as u64) >> 41) as f32 + 0.5) / (1 << 23) as f32;
    -uniform.ln()
}
