//! Games between models within one process, for the commands that improve the engine. Other programs
//! play under the referee.

use std::time::Duration;

use crate::analysis::luck;
use crate::eval::{Forecast, Model};
use crate::game::{History, Position, Rng, Roll, Seat, Variant};
use crate::opening::random_opening;
use crate::platform::Platform;
use crate::search::{Limits, Monitor, OnePly, Searcher, Settings, Stop};
use crate::stats::{Bounded, ONE, Possible, Sample};

/// For each seat.
const TABLE_MEGABYTES: usize = 4;

/// What the games of a match have in common.
#[derive(Clone)]
pub struct Terms {
    pub variant: Variant,
    /// For every turn of every seat.
    pub limits: Limits,
    /// With the number of a deal, it fixes that deal's dice and opening.
    pub seed: u64,
}

pub struct Outcome {
    /// The position before each turn, with the forecast of its search.
    pub positions: Vec<(Position, Forecast)>,
    pub end: Position,
    /// What each seat did better than the mean of the four: in places where they count, and else in lead
    /// with the luck taken out.
    pub gains: [f32; 4],
}

/// Plays one game at a time. A game does not depend on those before it.
pub struct Arena<'a> {
    platform: &'a dyn Platform,
    searchers: [Searcher; 4],
    /// It measures the luck.
    judge: OnePly,
}

/// The limits of a search that lasts so many milliseconds.
pub fn movetime(milliseconds: u32) -> Limits {
    Limits { movetime: Some(Duration::from_millis(milliseconds.into())), ..Limits::default() }
}

/// What [`Outcome::gains`] counts in a variant.
pub fn unit(variant: Variant) -> &'static str {
    if variant.rules().counts_places { "places" } else { "points" }
}

/// The mean of some [`Outcome::gains`], with its interval.
pub fn gain(sample: &Sample, variant: Variant) -> Bounded {
    let places = Possible(-1.5, 1.5);
    sample.unless_flat(sample.mean(ONE)).within(if variant.rules().counts_places {
        places
    } else {
        Possible::ANYTHING
    })
}

impl<'a> Arena<'a> {
    pub fn new(platform: &'a dyn Platform, judge: &Model) -> Self {
        let searchers = [(); 4].map(|()| Searcher::with_table(TABLE_MEGABYTES));
        Self { platform, searchers, judge: OnePly::new(judge) }
    }

    /// `None` if `stop` says so. Each seat has its own dice, so they are the same whoever sits there.
    pub fn play(
        &mut self,
        terms: &Terms,
        deal: u32,
        seats: [&Settings; 4],
        stop: Stop<'_>,
    ) -> Option<Outcome> {
        let variant = terms.variant;
        let mut rngs =
            Seat::ALL.map(|seat| Rng::seeded(terms.seed, 4 * u64::from(deal) + seat as u64));
        let mut position = random_opening(variant, &mut rngs[0]);
        let mut history = History::default();
        let mut positions = Vec::new();
        let mut luck = [0.0; 4];
        self.searchers.iter_mut().for_each(Searcher::clear);
        while !position.is_over() {
            let seat = position.seat().index();
            let roll = Roll::of(rngs[seat].throw(variant));
            let windfall = luck::of_roll(&mut self.judge, &position, roll);
            luck = std::array::from_fn(|each| luck[each] + windfall[each]);
            let limits = Limits { history: history.clone(), ..terms.limits.clone() };
            let started = self.platform.now();
            let elapsed = &|| self.platform.now().saturating_sub(started);
            let monitor = Monitor { elapsed, ..Monitor::until(stop) };
            let found =
                self.searchers[seat].search(&position, roll, seats[seat], &limits, monitor)?;
            if stop() {
                return None;
            }
            positions.push((position, found.report.lines[0].forecast));
            position = history.advance(&position, position.after(found.best));
        }
        let gains = Seat::ALL.map(|seat| match variant.rules().counts_places {
            true => 2.5 - position.places()[seat.index()],
            false => crate::game::lead(position.points().map(f32::from), seat) - luck[seat.index()],
        });
        Some(Outcome { positions, end: position, gains })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::EvaluatorKind;
    use crate::host::native::Native;

    #[test]
    fn a_deal_is_repeated_exactly_and_the_stronger_seat_gains() {
        let strong = Settings::new(Model::embedded());
        let weak = Settings::new(EvaluatorKind::Points.into());
        let mut arena = Arena::new(&Native, &Model::embedded());
        for variant in [Variant::Cubic, Variant::Modern] {
            let limits = Limits { depth: Some(1), ..Limits::default() };
            let terms = Terms { variant, limits, seed: 3 };
            let mut play =
                |deal| arena.play(&terms, deal, [&weak, &strong, &weak, &weak], &|| false).unwrap();
            let games: Vec<_> = (0..6).map(&mut play).collect();
            assert!(
                play(0).positions == games[0].positions && games[1].positions != games[0].positions
            );
            assert!(games.iter().all(|game| game.gains.iter().sum::<f32>().abs() < 1e-2));
            assert!(games.iter().map(|game| game.gains[1]).sum::<f32>() > 3.0, "{variant}");
            assert!(arena.play(&terms, 0, [&weak; 4], &|| true).is_none());
        }
    }
}
