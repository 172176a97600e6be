//! Tuning the numbers of the search by SPSA.
//!
//! In each game, two seats that are drawn by lot play with a number raised and two with it lowered. Each
//! number has its own lot, so one game tells about all of them. A number then steps towards the side that
//! gained. All this is done on the logarithms, so that one step size suits every number.

use serde::{Deserialize, Serialize};

use crate::arena::{Arena, Terms};
use crate::game::Rng;
use crate::parallel::{PerThread, Pool};
use crate::params::{Overrides, PARAMS, ParamError, index_of};
use crate::search::{Settings, Stop};
use crate::stats::{Sample, fixed};

/// The factor by which a number is raised or lowered in a game.
pub const PERTURBATION: f32 = 1.4;
/// The step for a game that one side won by a standard deviation, at first. It halves over so many games.
const FIRST_STEP: f32 = 0.012;
const HALVING_GAMES: f32 = 5000.0;
/// The games that each thread plays between two steps.
const BATCH: u32 = 8;
/// The ways to raise a number in two of the seats.
const LOTS: [[f32; 4]; 3] =
    [[1.0, 1.0, -1.0, -1.0], [1.0, -1.0, 1.0, -1.0], [1.0, -1.0, -1.0, 1.0]];

#[derive(Serialize, Deserialize)]
pub struct Tuned {
    pub name: String,
    pub start: f32,
    /// Where SPSA stands now.
    value: f32,
    /// The mean of that, in which later games weigh more. It is the result.
    pub mean: f32,
    /// How much more a seat gained with the number raised than with it lowered.
    pub effect: Sample,
}

#[derive(Serialize, Deserialize)]
pub struct Spsa {
    pub games: u32,
    /// The sum of the squares of all seats' gains.
    squares: f64,
    pub numbers: Vec<Tuned>,
}

/// Three significant digits.
pub fn rounded(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

fn within_range(index: usize, value: f32) -> f32 {
    value.max(*PARAMS[index].range.start()).min(*PARAMS[index].range.end())
}

impl Spsa {
    /// Each number is given by its place in [`PARAMS`], and with its value.
    pub fn new(numbers: impl IntoIterator<Item = (usize, f32)>) -> Self {
        let tuned = |(index, start): (usize, f32)| {
            let name = PARAMS[index].name.to_owned();
            Tuned { name, start, value: start, mean: start, effect: Sample::default() }
        };
        Self { games: 0, squares: 0.0, numbers: numbers.into_iter().map(tuned).collect() }
    }

    /// The places of its numbers in [`PARAMS`].
    pub fn indices(&self) -> Result<Vec<usize>, ParamError> {
        self.numbers.iter().map(|number| index_of(&number.name)).collect()
    }

    /// `base`, with the results in place of the numbers that are tuned.
    pub fn result(&self, indices: &[usize], mut base: Overrides) -> Overrides {
        for (number, &index) in self.numbers.iter().zip(indices) {
            base.0[index] = Some(within_range(index, rounded(number.mean)));
        }
        base
    }

    /// For each number, the sign of its change in each seat.
    fn lots(&self, seed: u64, game: u32) -> Vec<[f32; 4]> {
        let mut rng = Rng::seeded(!seed, game.into());
        let lot = |_| {
            let sign = [1.0, -1.0][rng.below(2)];
            LOTS[rng.below(LOTS.len())].map(|each| sign * each)
        };
        self.numbers.iter().map(lot).collect()
    }

    fn perturbed(
        &self,
        indices: &[usize],
        lots: &[[f32; 4]],
        seat: usize,
        mut base: Overrides,
    ) -> Overrides {
        for ((number, &index), lot) in self.numbers.iter().zip(indices).zip(lots) {
            base.0[index] = Some(within_range(index, number.value * PERTURBATION.powf(lot[seat])));
        }
        base
    }

    fn learn(&mut self, indices: &[usize], lots: &[[f32; 4]], gains: [f32; 4]) {
        self.games += 1;
        self.squares += gains.iter().map(|gain| f64::from(gain * gain)).sum::<f64>();
        let games = self.games as f32;
        let spread = (self.squares as f32 / (4.0 * games)).sqrt().max(1e-3);
        let step = FIRST_STEP / (1.0 + games / HALVING_GAMES);
        for ((number, &index), lot) in self.numbers.iter_mut().zip(indices).zip(lots) {
            let effect = lot.iter().zip(gains).map(|(sign, gain)| sign * gain).sum::<f32>() / 2.0;
            number.effect.add(fixed(effect), 1);
            number.value =
                within_range(index, number.value * (step * effect / (2.0 * spread)).exp());
            number.mean *= (number.value / number.mean).powf(2.0 / (games + 1.0));
        }
    }
}

/// Plays the games of a tuning.
pub struct Tuner<'a> {
    pub pool: &'a Pool,
    pub arenas: PerThread<Arena<'a>>,
    pub terms: Terms,
    /// What the seats have in common.
    pub settings: Settings,
    /// From [`Spsa::indices`].
    pub indices: Vec<usize>,
}

impl Tuner<'_> {
    /// Plays some more games, up to `most` in all. If `stop` says so, none of them counts.
    pub fn advance(&self, spsa: &mut Spsa, most: u32, stop: Stop<'_>) {
        let count = (BATCH * self.pool.threads() as u32).min(most - spsa.games);
        let games = self.pool.map(count as usize, |index| {
            let deal = spsa.games + index as u32;
            let lots = spsa.lots(self.terms.seed, deal);
            let seats = [0, 1, 2, 3].map(|seat| {
                let mut settings = self.settings.clone();
                settings.model.overrides =
                    spsa.perturbed(&self.indices, &lots, seat, settings.model.overrides);
                settings
            });
            let game = self.arenas.get().play(&self.terms, deal, seats.each_ref(), stop)?;
            Some((lots, game.gains))
        });
        for (lots, gains) in games.into_iter().flatten() {
            spsa.learn(&self.indices, &lots, gains);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::ONE;

    /// A seat is best off with the first number at 3 and the second at 2. The third has no effect.
    #[test]
    fn it_finds_the_best_values_through_the_noise_of_games() {
        let indices = [0, 1, 2];
        let mut spsa = Spsa::new([(0, 1.0), (1, 7.0), (2, 0.6)]);
        let mut rng = Rng::seeded(1, 0);
        for game in 0..20_000 {
            let lots = spsa.lots(5, game);
            let skills = [0, 1, 2, 3].map(|seat| {
                let values = spsa.perturbed(&indices, &lots, seat, Overrides::default()).0;
                let miss = |index: usize, best: f32| (values[index].unwrap() / best).ln().powi(2);
                rng.below(4001) as f32 / 1000.0 - 0.2 * (miss(0, 3.0) + miss(1, 2.0))
            });
            let mean = skills.iter().sum::<f32>() / 4.0;
            spsa.learn(&indices, &lots, skills.map(|skill| skill - mean));
        }
        let [first, second] =
            [0, 1].map(|index| spsa.result(&indices, Overrides::default()).0[index].unwrap());
        assert!((2.4..3.7).contains(&first) && (1.6..2.5).contains(&second), "{first} {second}");
        let effects = indices.map(|index| spsa.numbers[index].effect.mean(ONE));
        let is_clear = effects.map(|effect| effect.value.abs() > effect.ci95.unwrap());
        assert!(effects[0].value > 0.0 && effects[1].value < 0.0 && !is_clear[2], "{effects:?}");
    }
}
