//! The turns of a record in the making: its main line, and the side lines that are open.

use super::Marks;
use super::entry::{Place, Record, SideTurn, add_words};
use super::error::{Flaw, Located};
use super::limits::MOST_SIDE_TURNS;
use crate::game::{Game, History, IllegalTurn, Played, Position, Roll};

/// A side line that has not been closed.
struct SideLine {
    /// The line of the text on which it starts.
    opened: u64,
    /// Where it has come to.
    place: Place,
    position: Position,
    history: History,
    /// Where its last turn was played, if it has one.
    before: Option<(Place, Position)>,
    /// What is written before its first turn.
    preface: String,
}

pub(super) struct Lines {
    pub record: Record,
    /// The position before the last turn of the main line.
    before: Option<Position>,
    open: Vec<SideLine>,
}

impl Lines {
    pub fn new(start: Position) -> Self {
        Self { record: Record::new(Game::new(start)), before: None, open: Vec::new() }
    }

    /// The line of the text on which the outermost open side line starts.
    pub fn open_since(&self) -> Option<u64> {
        self.open.first().map(|line| line.opened)
    }

    pub fn position(&self) -> &Position {
        self.open.last().map_or(self.record.game.position(), |line| &line.position)
    }

    pub fn is_full(&self) -> bool {
        !self.open.is_empty() && self.record.side_turns.len() >= MOST_SIDE_TURNS
    }

    pub fn play(&mut self, played: Played) -> Result<(), IllegalTurn> {
        let before = *self.position();
        let Some(line) = self.open.last_mut() else {
            return self.record.game.play(played).map(|()| self.before = Some(before));
        };
        line.position =
            line.history.advance(&before, before.play(Roll::of(played.dice), played.turn)?);
        let (from, comment) = (line.place, std::mem::take(&mut line.preface));
        (line.before, line.place) =
            (Some((from, before)), Place::Side(self.record.side_turns.len()));
        self.record.side_turns.push(SideTurn { from, played, marks: Marks::default(), comment });
        Ok(())
    }

    /// Starts a side line in place of the last turn, or before the first, from the start.
    pub fn open(&mut self, opened: u64) -> Result<(), Located> {
        let game = &self.record.game;
        let (before, history) = match self.open.last() {
            Some(line) => (line.before, &line.history),
            None => {
                let place = Place::Main(game.turns().len().saturating_sub(1));
                (Some((place, self.before.unwrap_or(*game.start()))), game.history())
            }
        };
        let (place, position) = before.ok_or((opened, Flaw::StraySideLine))?;
        let history = history.without_last();
        self.open.push(SideLine {
            opened,
            place,
            position,
            history,
            before: None,
            preface: String::new(),
        });
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Flaw> {
        let line = self.open.pop().ok_or(Flaw::StrayParenthesis)?;
        self.comment(&line.preface);
        Ok(())
    }

    pub fn comment(&mut self, text: &str) {
        match self.open.last_mut() {
            None => self.record.comment(self.record.game.turns().len(), text),
            Some(SideLine { before: Some(_), place: Place::Side(index), .. }) => {
                add_words(&mut self.record.side_turns[*index].comment, text);
            }
            Some(line) => add_words(&mut line.preface, text),
        }
    }

    /// Those of the last turn, if there is one.
    pub fn marks(&mut self) -> Option<&mut Marks> {
        match self.open.last() {
            None => self
                .before
                .map(|_| self.record.marks.entry(self.record.game.turns().len()).or_default()),
            Some(&SideLine { before: Some(_), place: Place::Side(index), .. }) => {
                Some(&mut self.record.side_turns[index].marks)
            }
            Some(_) => None,
        }
    }
}
