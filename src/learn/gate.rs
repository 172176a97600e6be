//! The gatekeeper, which decides whether a new net is better than the best so far.
//!
//! The new net plays one seat against three of the best, at equal time. That alone could reward what pays
//! only against seats that think as it does, so both also play against three outsiders.

use serde::{Deserialize, Serialize};

use super::Recipe;
use crate::arena::{Arena, Terms, movetime};
use crate::eval::{EvaluatorKind, Model};
use crate::game::Variant;
use crate::parallel::{PerThread, Pool};
use crate::platform::Platform;
use crate::search::{Opponents, Settings, Stop};
use crate::stats::{Estimate, ONE, Sample, fixed};

/// The games of a round against the best net, and those against the outsiders.
const DUELS: usize = 4;
const OUTINGS: usize = 2;
/// A gate ends early once so many rounds put the new net this many standard errors ahead or behind.
const LEAST_ROUNDS: u64 = 8;
const CLEAR_MARGIN: f64 = 3.5;

/// What the lone seat gained in the rounds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// The new net against three of the best.
    pub duel: Sample,
    /// The new net against the outsiders.
    pub new_outside: Sample,
    /// The best net against the outsiders, in this gate and in those before.
    pub best_outside: Sample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Promoted,
    NotAhead,
    WorseOutside,
    Untested,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Promoted => "promoted",
            Self::NotAhead => "not promoted",
            Self::WorseOutside => "worse against the outsiders",
            Self::Untested => "not tested",
        }
    }
}

/// The mean of a sample, and about its standard error.
fn with_error(sample: &Sample) -> (f64, f64) {
    let Estimate { value, ci95, .. } = sample.mean(ONE);
    (value, ci95.map_or(f64::INFINITY, |ci95| ci95 / 1.96))
}

impl Gate {
    pub fn rounds(&self) -> u64 {
        self.duel.groups()
    }

    /// `None` while more rounds are due.
    pub fn verdict(&self, recipe: &Recipe) -> Option<Verdict> {
        let (gain, error) = with_error(&self.duel);
        let (new, new_error) = with_error(&self.new_outside);
        let (best, best_error) = with_error(&self.best_outside);
        let margin = f64::from(recipe.gate_margin);
        let verdict = if gain <= margin * error {
            Verdict::NotAhead
        } else if best - new > margin.max(1.0) * new_error.hypot(best_error) {
            Verdict::WorseOutside
        } else {
            Verdict::Promoted
        };
        let is_clear = self.rounds() >= LEAST_ROUNDS
            && gain.abs() > CLEAR_MARGIN * error
            && (gain < 0.0 || verdict == Verdict::Promoted);
        (is_clear || self.rounds() >= recipe.gate_rounds.into()).then_some(verdict)
    }
}

pub struct Gatekeeper<'a> {
    pool: &'a Pool,
    arenas: PerThread<Arena<'a>>,
    terms: Terms,
    most_rounds: u64,
    new: Settings,
    best: Settings,
    outsiders: [Settings; 3],
}

/// Who has the lone seat, and against whom.
#[derive(Clone, Copy, PartialEq)]
enum Pairing {
    Duel,
    NewOutside,
    BestOutside,
}

impl<'a> Gatekeeper<'a> {
    /// `models` are the new one and the best. The outsiders are the same in every run: the embedded net, that
    /// net with another search, and the handmade evaluation.
    pub fn new(
        platform: &'a dyn Platform,
        pool: &'a Pool,
        variant: Variant,
        recipe: &Recipe,
        seed: u64,
        models: [Model; 2],
    ) -> Self {
        let embedded = Settings::new(Model::embedded());
        let arenas = PerThread::new(pool, || Arena::new(platform, &embedded.model));
        let paranoid = Settings { opponents: Opponents::Paranoid, ..embedded.clone() };
        let outsiders = [embedded, paranoid, Settings::new(EvaluatorKind::Handmade.into())];
        let terms = Terms { variant, limits: movetime(recipe.gate_movetime), seed };
        let [new, best] = models.map(Settings::new);
        Self { pool, arenas, terms, most_rounds: recipe.gate_rounds.into(), new, best, outsiders }
    }

    /// Plays a few more rounds. If `stop` says so, it adds none and gives `None`.
    pub fn advance(&self, gate: &mut Gate, stop: Stop<'_>) -> Option<()> {
        let first = gate.rounds();
        let mut games = Vec::new();
        for round in first..self.most_rounds.min(first + 2 * self.pool.threads() as u64) {
            let seats = (0..OUTINGS).map(|outing| (OUTINGS * round as usize + outing) % 4);
            games.extend((0..DUELS).map(|seat| (round, Pairing::Duel, seat)));
            games.extend(seats.clone().map(|seat| (round, Pairing::NewOutside, seat)));
            if gate.best_outside.groups() <= round {
                games.extend(seats.map(|seat| (round, Pairing::BestOutside, seat)));
            }
        }
        let gains = self.pool.map(games.len(), |index| {
            let (round, pairing, lone) = games[index];
            let seats = std::array::from_fn(|seat| match (pairing, (4 + seat - lone) % 4) {
                (Pairing::BestOutside, 0) | (Pairing::Duel, 1..) => &self.best,
                (_, 0) => &self.new,
                (_, after) => &self.outsiders[(after + round as usize) % 3],
            });
            let game = self.arenas.get().play(&self.terms, round as u32, seats, stop)?;
            Some((round, pairing, fixed(game.gains[lone])))
        })?;
        for group in gains.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let sample = match group[0].1 {
                Pairing::Duel => &mut gate.duel,
                Pairing::NewOutside => &mut gate.new_outside,
                Pairing::BestOutside => &mut gate.best_outside,
            };
            sample.add(group.iter().map(|game| game.2).sum(), group.len() as u32);
        }
        Some(())
    }
}
