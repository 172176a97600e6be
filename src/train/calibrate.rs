//! Fitting a net's calibration. It plays itself, with no random turns after the opening, and the powers
//! are those at which the forecasts of its searches come nearest to the results.

use std::sync::Arc;

use crate::arena::{Arena, Terms};
use crate::eval::nnue::Net;
use crate::eval::{Calibration, Forecast, Model};
use crate::game::{Position, Variant};
use crate::parallel::{PerThread, Pool};
use crate::platform::Platform;
use crate::search::{Limits, Settings, Stop};

/// Neighbouring positions tell much the same, so one in so many is used. It is prime to the seats.
const POSITION_STEP: usize = 7;
/// The calibration so far counts for this many games, so that a few unusual ones cannot throw it off.
const PRIOR_GAMES: f32 = 200.0;
/// The search for the powers takes each of these steps up, down or not at all.
const STEPS: [f32; 6] = [0.32, 0.16, 0.08, 0.04, 0.02, 0.01];
/// The search of the games without dice. Those with dice look one turn ahead.
const NODES: u64 = 200;

/// Some positions of a game, each with the forecast of its search, and the game's result.
pub(super) type Evidence = (Vec<(Position, Forecast)>, Forecast);
/// The same positions, each with the static forecast at which its search would have foretold the result.
type StaticTargets = Vec<(Position, Forecast)>;

pub struct Calibrator<'a> {
    pub platform: &'a dyn Platform,
    pub pool: &'a Pool,
    /// For each variant.
    pub games: u32,
    pub seed: u64,
}

impl Calibrator<'_> {
    /// `None` if `stop` says so. `progress` is called after each game.
    pub fn fit(
        &self,
        net: &Arc<Net>,
        variant: Variant,
        stop: Stop<'_>,
        progress: &(dyn Fn() + Sync),
    ) -> Option<Calibration> {
        // Solving the endings would take ten times as long as the games.
        let model = Model { solver_megabytes: 0, ..net.clone().into() };
        let limits = match variant.rules().has_dice() {
            true => Limits { depth: Some(1), ..Limits::default() },
            false => Limits { nodes: Some(NODES), ..Limits::default() },
        };
        let terms = Terms { variant, limits, seed: self.seed };
        let settings = Settings::new(model.clone());
        let arenas = PerThread::new(self.pool, || Arena::new(self.platform, &model));
        let games = self.pool.map(self.games as usize, |deal| {
            let game = arenas.get().play(&terms, deal as u32, [&settings; 4], stop)?;
            let sample =
                game.positions.into_iter().skip(deal % POSITION_STEP).step_by(POSITION_STEP);
            progress();
            Some((sample.collect(), Forecast::settled(&game.end)))
        })?;
        Some(fitted(&model, variant, &games, self.pool))
    }
}

pub(super) fn fitted(
    model: &Model,
    variant: Variant,
    games: &[Evidence],
    pool: &Pool,
) -> Calibration {
    let Calibration { wins, places } = model.nets.calibration(variant);
    let prior = [wins, places];
    let within = |power: f32| power.clamp(*Calibration::POWERS.start(), *Calibration::POWERS.end());
    // A search's mean over many lines is less sure than the net. What it adds is taken to be the same at any power.
    let mut evaluator = model.evaluator();
    let targets = Vec::from_iter(games.iter().map(|(positions, result)| {
        StaticTargets::from_iter(positions.iter().map(|(position, searched)| {
            (*position, result.plus(-1.0, searched).plus(1.0, &evaluator.forecast(position)))
        }))
    }));
    let mut best = prior;
    for step in STEPS {
        // Each error depends on one power alone, so both are searched for at once.
        let trials = [0.0, -step, step].map(|change| best.map(|power| within(power + change)));
        let errors = trials.map(|powers| errors(model, powers, &targets, pool));
        best = [0, 1].map(|which| {
            let least = (0..3).min_by(|&a, &b| errors[a][which].total_cmp(&errors[b][which]));
            trials[least.unwrap_or(0)][which]
        });
    }
    let trust = games.len() as f32 / (games.len() as f32 + PRIOR_GAMES);
    let power = |which: usize| prior[which] + trust * (best[which] - prior[which]);
    let [wins, places] = [0, 1].map(|which| within((100.0 * power(which)).round() / 100.0));
    Calibration { wins, places }
}

/// The squared errors of the chances to win and of the places.
fn errors(
    model: &Model,
    [wins, places]: [f32; 2],
    games: &[StaticTargets],
    pool: &Pool,
) -> [f64; 2] {
    let nets = model.nets.calibrated_as(Calibration { wins, places });
    let model = Model { nets, ..model.clone() };
    let evaluators = PerThread::new(pool, || model.evaluator());
    let by_game = pool.map(games.len(), |index| {
        let mut evaluator = evaluators.get();
        let misses = games[index]
            .iter()
            .map(|(position, target)| evaluator.forecast(position).plus(-1.0, target));
        let squares = |four: [f32; 4]| four.iter().map(|miss| f64::from(miss * miss)).sum::<f64>();
        Some(
            misses
                .fold([0.0; 2], |[a, b], miss| [a + squares(miss.wins), b + squares(miss.places)]),
        )
    });
    by_game.into_iter().flatten().fold([0.0; 2], |sum, game| [sum[0] + game[0], sum[1] + game[1]])
}
