//! What each turn of a game lost, and how much was the dice.

use std::fmt;

use super::error::{Error, check_count};
use super::{Dice, Forecast, Net, Position, Record, Seat, Stopper, Turn};
use crate::analysis::{self, Class, MOST_DEPTH, Reviewer, Scrutiny};

/// How bad a loss is. It is printed in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Written `?!`.
    Inaccuracy,
    /// Written `?`.
    Mistake,
    /// Written `??`.
    Blunder,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Class::ALL[*self as usize].name())
    }
}

/// A game, judged turn by turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The greatest depth to which a turn was searched.
    pub depth: u32,
    /// The forecast before the first turn.
    pub opening: Forecast,
    /// Every turn of the game.
    pub turns: Vec<ReviewedTurn>,
    /// By [`Seat::index`].
    pub accounts: [Account; 4],
}

/// A turn set against the best one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// Before the turn.
    pub position: Position,
    /// If the variant has dice, and the record tells them.
    pub dice: Option<Dice>,
    /// The turn that was played.
    pub turn: Turn,
    /// The played turn itself, if no other is better.
    pub best: Turn,
    /// In places where they count, and else in points of the mover's lead; never negative.
    pub loss: f32,
    /// `None` for a loss too small to mark.
    pub grade: Option<Grade>,
    /// Whether the loss is so near the edge of a grade that a deeper search may well cross it.
    pub is_close_call: bool,
    /// For a turn with a grade: why it was bad, in plain sentences.
    pub reason: Option<String>,
    /// Whether the mover had no choice.
    pub is_forced: bool,
    /// Whether both turns were judged by perfect play.
    pub is_exact: bool,
    /// What the roll did to each seat's lead; zero if there are no dice or they are not known.
    pub luck: [f32; 4],
    /// After the played turn.
    pub forecast: Forecast,
}

/// One seat's game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// The turns in which it had a choice.
    pub choices: u32,
    /// Over all its turns.
    pub loss: f32,
    /// What the rolls of all four seats did to its lead.
    pub luck: f32,
}

impl ReviewedTurn {
    fn of(turn: &analysis::ReviewedTurn, review: &analysis::Review) -> Self {
        let grades = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
        Self {
            position: Position(turn.position),
            dice: turn.played.dice.map(Dice::of),
            turn: Turn(turn.played.turn),
            best: Turn(turn.verdict.best),
            loss: turn.verdict.loss,
            grade: turn.verdict.class.map(|class| grades[class as usize]),
            is_close_call: turn.verdict.is_close,
            reason: review.reason(turn).map(|reason| reason.text.clone()),
            is_forced: turn.verdict.forced,
            is_exact: turn.verdict.is_exact,
            luck: turn.luck,
            forecast: Forecast(turn.verdict.forecast),
        }
    }
}

impl Net {
    /// Reviews a game as `chaturaji review` does, at a depth from 1 to 30, or else as deeply as each
    /// verdict needs. It gives `None` if `stopper` ends it.
    ///
    /// ```
    /// use chaturaji::{Grade, Net, Stopper};
    ///
    /// let game = "22:0000".parse()?;
    /// let review = Net::embedded(Some(1))?.review(&game, Some(1), &Stopper::new())?.expect("not stopped");
    /// assert_eq!(review.turns[0].best, "a1c3c3a5".parse()?);
    /// assert_eq!(review.turns[0].grade, Some(Grade::Blunder));
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn review(
        &self,
        record: &Record,
        depth: Option<u32>,
        stopper: &Stopper,
    ) -> Result<Option<Review>, Error> {
        depth.map_or(Ok(()), |depth| {
            check_count("the depth", depth as usize, MOST_DEPTH as usize)
        })?;
        let reviewer = Reviewer::new(&self.model, Scrutiny::of(depth), &self.pool);
        let review = reviewer.review(&record.inner.game, &|| stopper.is_stopped(), &|_| ());
        Ok(review.map(|mut review| {
            review.excuse_timeouts(&record.inner);
            let account = |seat: Seat| {
                let account = review.account(seat.inner());
                Account { choices: account.unforced, loss: account.loss, luck: account.luck }
            };
            Review {
                depth: review.depths().map_or(0, |it| *it.end()),
                opening: Forecast(review.opening),
                turns: review.turns.iter().map(|turn| ReviewedTurn::of(turn, &review)).collect(),
                accounts: Seat::ALL.map(account),
            }
        }))
    }
}
