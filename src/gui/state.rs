//! One game with its players, and the analysis that branches from it.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::refusal::ActionError;
use super::seating::Seating;
use crate::game::{Game, Position, Roll, Turn};
use crate::notation::Quoted;
use crate::record::Record;

/// A copy of the game in which a person moves for every seat. The game waits meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub cursor: Cursor,
    pub engine: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub seating: Seating,
    /// Always at its end.
    pub game: Cursor,
    /// An earlier place in the game, while the person looks back and play goes on.
    pub looking_at: Option<usize>,
    pub analysis: Option<Analysis>,
}

impl State {
    pub fn new(start: Position, seating: Seating) -> Self {
        let mut record = Record::new(Game::new(start));
        seating.sign(&mut record);
        Self::resume(record, seating)
    }

    pub fn resume(record: Record, seating: Seating) -> Self {
        Self { seating, game: Cursor::new(record), looking_at: None, analysis: None }
    }

    /// Whether nothing would be lost with it.
    pub fn is_blank(&self) -> bool {
        let start = self.game.record().game.start();
        let unplayed = self.game.turns().is_empty() && self.shown().turns().is_empty();
        unplayed && *start == Position::start(start.variant())
    }

    /// The cursor and the place that the page shows.
    pub fn shown(&self) -> Cow<'_, Cursor> {
        match (&self.analysis, self.looking_at) {
            (Some(analysis), _) => Cow::Borrowed(&analysis.cursor),
            (None, None) => Cow::Borrowed(&self.game),
            (None, Some(ply)) => {
                let mut earlier = self.game.clone();
                earlier.go(ply);
                Cow::Owned(earlier)
            }
        }
    }

    /// Whether a person decides the turn that is shown. In a game, a forced pass plays itself.
    pub fn awaits_person(&self) -> bool {
        let theirs = self.seating.is_person(self.game.position().seat()) && !self.game.must_pass();
        (self.analysis.is_some() || (theirs && self.looking_at.is_none()))
            && !self.shown().is_over()
    }

    fn persons_cursor(&mut self) -> Result<&mut Cursor, ActionError> {
        if !self.awaits_person() {
            return Err(ActionError::NotAPersonsTurn);
        }
        let cursor = self.analysis.as_mut().map_or(&mut self.game, |analysis| &mut analysis.cursor);
        if cursor.needs_dice() { Err(ActionError::NoDice) } else { Ok(cursor) }
    }

    pub fn analysis_cursor(&mut self) -> Result<&mut Cursor, ActionError> {
        self.analysis.as_mut().map(|analysis| &mut analysis.cursor).ok_or(ActionError::NotAnalysing)
    }

    pub fn make(&mut self, text: &str) -> Result<(), ActionError> {
        match text.parse::<Turn>()?.moves().collect::<Vec<_>>()[..] {
            [only] => Ok(self.persons_cursor()?.make(only)?),
            _ => Err(ActionError::NotAMove(Quoted::new(text))),
        }
    }

    pub fn play(&mut self, turn: Turn) -> Result<(), ActionError> {
        Ok(self.persons_cursor()?.play(turn)?)
    }

    pub fn end_turn(&mut self) -> Result<(), ActionError> {
        self.play(self.shown().first().map_or(Turn::PASS, Turn::single))
    }

    pub fn go(&mut self, ply: usize) {
        match &mut self.analysis {
            Some(analysis) => analysis.cursor.go(ply),
            None => self.looking_at = (ply < self.game.turns().len()).then_some(ply),
        }
    }

    /// Looks at the game itself, out of analysis.
    pub fn visit(&mut self, ply: usize) {
        self.analysis = None;
        self.go(ply);
    }

    /// The last turn of the game in which a person had a choice.
    fn last_decision(&self) -> Option<usize> {
        let turns = self.game.record().game.replay().enumerate();
        let decisions = turns.filter(|(_, (position, played))| {
            self.seating.is_person(position.seat())
                && position.begin(Roll::of(played.dice)).count_moves() > 0
        });
        decisions.last().map(|(ply, _)| ply)
    }

    pub fn may_undo(&self) -> bool {
        match &self.analysis {
            Some(Analysis { cursor, .. }) => cursor.first().is_some() || cursor.ply() > 0,
            None if self.looking_at.is_some() => false,
            None => self.game.first().is_some() || self.last_decision().is_some(),
        }
    }

    /// Takes back a first move, or else returns to the person's last turn, with the same dice.
    pub fn undo(&mut self) -> Result<(), ActionError> {
        if !self.may_undo() {
            return Err(ActionError::NothingToUndo);
        }
        if let Some(Analysis { cursor, .. }) = &mut self.analysis {
            if !cursor.take_back() {
                cursor.go(cursor.ply() - 1);
            }
        } else if let (false, Some(ply)) = (self.game.take_back(), self.last_decision()) {
            self.game.go(ply);
            self.game = Cursor::new(self.game.so_far());
        }
        Ok(())
    }

    /// Starts analysis at the place shown, or changes its engine.
    pub fn analyse(&mut self, engine: String) {
        let cursor = self.shown().into_owned();
        (self.analysis, self.looking_at) = (Some(Analysis { cursor, engine }), None);
    }

    pub fn seat(&mut self, seating: Seating) {
        let mut record = self.game.record().clone();
        seating.sign(&mut record);
        (self.game, self.seating) = (Cursor::new(record), seating);
    }

    /// What `earlier` held that is worth keeping and is nowhere in this state: a finished game that
    /// was undone, or a round or more of analysis, which may have been copied from a real board.
    pub fn dropped_since(&self, earlier: &Self) -> Option<Self> {
        const ROUND: usize = 4;
        if earlier.game.is_over() && self.game.turns().len() < earlier.game.turns().len() {
            return Some(earlier.clone());
        }
        let line = &earlier.analysis.as_ref()?.cursor;
        let kept = line.shared_with(&self.game).max(line.shared_with(&self.shown()));
        (line.turns().len() >= kept + ROUND).then(|| {
            let mut state = Self::resume(line.record().clone(), earlier.seating.clone());
            // It opens in analysis, so that no engine plays on in it unasked.
            state.analysis = earlier.analysis.clone();
            state
        })
    }
}
