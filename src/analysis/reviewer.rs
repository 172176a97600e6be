//! Judging the turns of a game on several threads. The verdicts do not depend on how many.

use std::sync::{Mutex, PoisonError};

use super::{Examination, Judge, Review, ReviewedTurn, Scrutiny};
use crate::eval::{Forecast, Model};
use crate::game::{Game, History, Roll};
use crate::parallel::{PerThread, Pool};
use crate::search::Stop;

pub struct Reviewer<'a> {
    model: &'a Model,
    pool: &'a Pool,
    judges: PerThread<Judge>,
}

impl<'a> Reviewer<'a> {
    pub fn new(model: &'a Model, scrutiny: Scrutiny, pool: &'a Pool) -> Self {
        Self { model, pool, judges: PerThread::new(pool, || Judge::new(model, scrutiny)) }
    }

    #[cfg(feature = "web")]
    pub fn set_scrutiny(&self, scrutiny: Scrutiny) {
        self.judges.iter().for_each(|mut judge| judge.set_scrutiny(scrutiny));
    }

    /// `None` if `stop` says so. `progress` is told how many turns are done.
    pub fn review(
        &self,
        game: &Game,
        stop: Stop,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<Review> {
        let review = Mutex::new(self.begin(game, stop)?);
        let numbers = Vec::from_iter(1..=game.turns().len());
        self.examine(game, &numbers, stop, &|found| {
            let mut review = review.lock().unwrap_or_else(PoisonError::into_inner);
            review.insert(found);
            progress(review.turns.len());
        })?;
        Some(review.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// A review with no turns yet.
    pub fn begin(&self, game: &Game, stop: Stop) -> Option<Review> {
        let start = game.start();
        let exact =
            Forecast::decided(start).or_else(|| self.judges.get().exact_forecast(start, stop));
        let opening = exact.unwrap_or_else(|| self.model.forecast(start));
        (!stop()).then(|| Review::begin(game, self.model.name(start.variant()), opening))
    }

    /// Judges the turns with these numbers. They are begun in order, and passed on as they are done.
    pub fn examine(
        &self,
        game: &Game,
        numbers: &[usize],
        stop: Stop,
        send: &(dyn Fn(Examination) + Sync),
    ) -> Option<()> {
        let replay = Vec::from_iter(game.replay());
        let examine = |job: usize| {
            let number = numbers[job];
            let (earlier, &[(position, played), ..]) = replay.split_at(number - 1) else {
                return None;
            };
            let quiet = &earlier[earlier.len().saturating_sub(position.quiet_turns().into())..];
            let history = History::of(quiet.iter().map(|&(earlier, _)| earlier));
            let mut judge = self.judges.get();
            let (verdict, reason) =
                (!stop()).then(|| judge.judge((&position, &history), played, stop))??;
            let luck = judge.luck(&position, Roll::of(played.dice));
            let turn = ReviewedTurn { number, position, played, verdict, luck, is_timeout: false };
            send(Examination { turn, reason });
            Some(())
        };
        self.pool.map(numbers.len(), examine).map(drop)
    }
}
