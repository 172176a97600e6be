//! Mistakes that have one clearly best answer, and the records that they are written as.

use std::collections::HashSet;

use super::{Class, Review, ReviewedTurn};
use crate::game::{Game, Played, Position, Seat, Turn};
use crate::notation::said;
use crate::record::{Marks, Place, Record, SideTurn};

const EVENT: &str = "Puzzle";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Puzzle {
    /// That of the turn in its game.
    pub number: usize,
    pub position: Position,
    /// The mistake, with the dice.
    pub played: Played,
    pub answer: Turn,
}

impl Puzzle {
    /// Those of these seats.
    pub fn all_in<'a>(review: &'a Review, seats: &'a [Seat]) -> impl Iterator<Item = Self> + 'a {
        let is_fit = move |turn: &&ReviewedTurn| {
            let has_one_answer = review.reason(turn).is_some_and(|reason| reason.has_one_answer);
            has_one_answer && seats.contains(&turn.seat()) && !turn.lacks_dice()
        };
        let mut answers = HashSet::new();
        let mistakes = review.turns_from(Class::Mistake).filter(is_fit);
        // A chance that is missed turn after turn is one puzzle.
        let firsts = mistakes.filter(move |turn| answers.insert((turn.seat(), turn.verdict.best)));
        firsts.map(|&ReviewedTurn { number, position, played, verdict, .. }| Self {
            number,
            position,
            played,
            answer: verdict.best,
        })
    }

    /// The main line is the answer, and the side line what was played, with `why` that was bad.
    pub fn record(&self, why: &str) -> Record {
        let Self { position, played, answer, .. } = *self;
        let mut game = Game::new(position);
        game.play(Played { turn: answer, ..played }).expect("a judge's best turn is legal");
        let mut record = Record::new(game);
        record.tags.set("Event", EVENT);
        record.comment(0, &format!("Find the best turn for {}.", position.seat().name()));
        let comment = format!("The game had {}. {why}", said(&position, played.turn));
        let marks = Marks::default();
        record.side_turns.push(SideTurn { from: Place::Main(0), played, marks, comment });
        record
    }

    /// The puzzle that a record was written for, if any.
    pub fn read(record: &Record) -> Option<Self> {
        let position = *record.game.start();
        let &[answer] = record.game.turns() else { return None };
        let is_rival =
            |side: &&SideTurn| side.from == Place::Main(0) && side.played.dice == answer.dice;
        let played = record.side_turns.iter().find(is_rival)?.played;
        let has_its_dice = answer.dice.is_some() == position.rules().has_dice();
        (has_its_dice && record.tags.get("Event") == Some(EVENT)).then_some(Self {
            number: 1,
            position,
            played,
            answer: answer.turn,
        })
    }
}
