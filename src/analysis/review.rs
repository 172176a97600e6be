//! The loss and luck of every turn of a game, and what they add up to for each seat.

use std::collections::BTreeMap;
use std::iter::once;
use std::ops::RangeInclusive;

use super::{Class, Judgement, Reason};
use crate::eval::Forecast;
use crate::game::{Game, Played, Position, Seat, Turn, Variant};
use crate::record::Record;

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

/// All that a review finds about one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Examination {
    pub turn: ReviewedTurn,
    /// If the turn has a class.
    pub reason: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub variant: Variant,
    /// The name of the model that judged.
    pub judge: String,
    /// Before the first turn: the static forecast, or that of a solved ending.
    pub opening: Forecast,
    /// In their order. While the review is under way, some are missing.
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
    /// One with no turns yet.
    pub fn begin(game: &Game, judge: String, opening: Forecast) -> Self {
        Self {
            variant: game.start().variant(),
            judge,
            opening,
            turns: Vec::new(),
            reasons: BTreeMap::new(),
            end: *game.position(),
        }
    }

    /// Adds a turn, or replaces it.
    pub fn insert(&mut self, Examination { turn, reason }: Examination) {
        self.reasons.remove(&turn.number);
        self.reasons.extend(reason.map(|reason| (turn.number, reason)));
        match self.turns.binary_search_by_key(&turn.number, |it| it.number) {
            Ok(index) => self.turns[index] = turn,
            Err(index) => self.turns.insert(index, turn),
        }
    }

    pub fn turn(&self, number: usize) -> Option<&ReviewedTurn> {
        let index = self.turns.binary_search_by_key(&number, |it| it.number);
        index.ok().map(|index| &self.turns[index])
    }

    /// Those to which its turns were searched.
    pub fn depths(&self) -> Option<RangeInclusive<u32>> {
        let depths = || self.turns.iter().map(|turn| turn.verdict.depth);
        Some(depths().min()?..=depths().max()?)
    }

    /// Takes the blame from the turns in which, by the game's record, time ran out.
    pub fn excuse_timeouts(&mut self, record: &Record) {
        for turn in self.turns.iter_mut().filter(|turn| turn.played.turn == Turn::RESIGN) {
            if record.timeouts().any(|seat| seat == turn.seat()) {
                turn.verdict = Judgement {
                    best: Turn::RESIGN,
                    loss: 0.0,
                    class: None,
                    forced: true,
                    is_close: false,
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
