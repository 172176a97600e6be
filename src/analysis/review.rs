//! The loss and luck of every turn of a game, and what they add up to for each seat.

use std::collections::BTreeMap;
use std::iter::once;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Judge, Judgement, Reason, luck};
use crate::eval::{Forecast, Model};
use crate::game::{Game, History, Played, Position, Roll, Seat, Turn, Variant};
use crate::parallel::{PerThread, Pool};
use crate::record::Record;
use crate::search::{OnePly, Stop};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedTurn {
    /// Counted from 1, over all seats.
    pub number: usize,
    /// Before the turn.
    pub position: Position,
    pub played: Played,
    pub verdict: Judgement,
    /// What the roll did to each seat's lead; zero without dice.
    pub luck: [f32; 4],
    /// Whether it is a resignation that the clock forced, which nobody chose and so has no grade.
    pub is_timeout: bool,
}

impl ReviewedTurn {
    pub fn seat(&self) -> Seat {
        self.position.seat()
    }

    /// Whether dice were thrown and not recorded. Then the luck is unknown, and the loss is the
    /// least that it can have been.
    pub fn lacks_dice(&self) -> bool {
        self.position.rules().has_dice() && self.played.dice.is_none()
    }

    /// What the roll did to the mover's lead, if that is known.
    pub fn own_luck(&self) -> Option<f32> {
        (!self.lacks_dice()).then_some(self.luck[self.seat().index()])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub variant: Variant,
    /// The name of the model that judged.
    pub judge: String,
    /// How many turns deep each turn was searched.
    pub depth: u32,
    /// Before the first turn: the static forecast, or that of a solved ending.
    pub opening: Forecast,
    pub turns: Vec<ReviewedTurn>,
    /// For each turn that has a class, by its number.
    pub reasons: BTreeMap<usize, Reason>,
    /// The position after the last turn.
    pub end: Position,
}

/// One seat's game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Account {
    /// The turns in which it had a choice.
    pub unforced: u32,
    /// Over all its turns.
    pub loss: f32,
    /// How many of its turns are in each of [`Class::ALL`].
    pub errors: [u32; 3],
    /// What the rolls of all four seats did to its lead.
    pub luck: f32,
    /// The final lead; in an unfinished game, its forecast.
    pub lead: f32,
    /// The same for its place, where places count.
    pub place: Option<f32>,
}

impl Account {
    /// The loss per unforced turn, if there was one.
    pub fn mean_loss(&self) -> Option<f32> {
        (self.unforced > 0).then(|| self.loss / self.unforced as f32)
    }

    /// The lead with luck taken out.
    pub fn adjusted_lead(&self) -> f32 {
        self.lead - self.luck
    }
}

impl Review {
    /// Takes the blame from the turns in which, by the game's record, time ran out.
    pub fn excuse_timeouts(&mut self, record: &Record) {
        for turn in self.turns.iter_mut().filter(|turn| turn.played.turn == Turn::RESIGN) {
            if record.timeouts().any(|seat| seat == turn.seat()) {
                turn.verdict = Judgement {
                    best: Turn::RESIGN,
                    loss: 0.0,
                    class: None,
                    forced: true,
                    ..turn.verdict
                };
                turn.is_timeout = true;
                self.reasons.remove(&turn.number);
            }
        }
    }

    /// The forecast at the start, and after each turn.
    pub fn forecasts(&self) -> impl Iterator<Item = &Forecast> {
        once(&self.opening).chain(self.turns.iter().map(|turn| &turn.verdict.forecast))
    }

    pub fn reason(&self, turn: &ReviewedTurn) -> Option<&Reason> {
        self.reasons.get(&turn.number)
    }

    /// The turns of this class or a worse one.
    pub fn turns_from(&self, least: Class) -> impl Iterator<Item = &ReviewedTurn> {
        self.turns.iter().filter(move |turn| turn.verdict.class >= Some(least))
    }

    pub fn account(&self, seat: Seat) -> Account {
        let verdicts = || self.turns.iter().filter(|turn| turn.seat() == seat).map(|t| t.verdict);
        let count = |class| verdicts().filter(|verdict| verdict.class == Some(class)).count();
        let last = self.forecasts().last().unwrap_or(&self.opening);
        Account {
            unforced: verdicts().filter(|verdict| !verdict.forced).count() as u32,
            loss: verdicts().map(|verdict| verdict.loss).sum(),
            errors: Class::ALL.map(|class| count(class) as u32),
            luck: self.turns.iter().map(|turn| turn.luck[seat.index()]).sum(),
            lead: last.lead(seat),
            place: self.variant.rules().counts_places.then_some(last.places[seat.index()]),
        }
    }
}

/// Reviews games on several threads. The review does not depend on how many.
pub struct Reviewer<'a> {
    model: &'a Model,
    pool: &'a Pool,
    judges: PerThread<(Judge, OnePly)>,
}

impl<'a> Reviewer<'a> {
    /// With no `depth`, each variant is searched to its default.
    pub fn new(model: &'a Model, depth: Option<u32>, pool: &'a Pool) -> Self {
        let judges = PerThread::new(pool, || (Judge::new(model, depth), OnePly::new(model)));
        Self { model, pool, judges }
    }

    /// `None` if `stop` says so. `progress` is told how many turns are done.
    pub fn review(
        &self,
        game: &Game,
        stop: Stop,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<Review> {
        let replay = Vec::from_iter(game.replay());
        let done = AtomicUsize::new(0);
        let turns = self.pool.map(replay.len(), |index| {
            let (position, played) = replay[index];
            let (judge, one_ply) = &mut *self.judges.get();
            let quiet = &replay[index.saturating_sub(position.quiet_turns().into())..index];
            let history = History::of(quiet.iter().map(|&(earlier, _)| earlier));
            let explain = || judge.explain((&position, &history), played, one_ply, stop);
            let (verdict, reason) = (!stop()).then(explain)??;
            let luck = luck::of_roll(one_ply, &position, Roll::of(played.dice));
            progress(done.fetch_add(1, Relaxed) + 1);
            let number = index + 1;
            let turn = ReviewedTurn { number, position, played, verdict, luck, is_timeout: false };
            Some((turn, reason.map(|reason| (number, reason))))
        })?;
        let (turns, reasons): (Vec<_>, Vec<_>) = turns.into_iter().unzip();
        let judge = &mut self.judges.get().0;
        let is_solved = turns.first().is_some_and(|first| first.verdict.is_exact);
        let exact = is_solved.then(|| judge.exact_forecast(game.start(), stop)).flatten();
        Some(Review {
            variant: game.start().variant(),
            depth: judge.depth(game.start()),
            judge: self.model.name(game.start().variant()),
            opening: exact.unwrap_or_else(|| self.model.forecast(game.start())),
            turns,
            reasons: reasons.into_iter().flatten().collect(),
            end: *game.position(),
        })
    }
}
