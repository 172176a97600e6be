//! One game with its players, and the analysis that branches from it.

use std::borrow::Cow;

use super::action::Refusal;
use super::seating::Seating;
use super::sheet::Sheet;
use crate::game::{Game, Position, Roll, Turn};
use crate::notation::Quoted;
use crate::record::Record;

/// A copy of the game in which a person moves for every seat. The game waits meanwhile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub sheet: Sheet,
    pub engine: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub seating: Seating,
    /// Always at its end.
    pub game: Sheet,
    /// An earlier place in the game, while the person looks back and play goes on.
    pub looking_at: Option<usize>,
    pub analysis: Option<Analysis>,
}

impl Table {
    pub fn new(start: Position, seating: Seating) -> Self {
        let mut record = Record::new(Game::new(start));
        seating.sign(&mut record);
        Self::resume(record, seating)
    }

    pub fn resume(record: Record, seating: Seating) -> Self {
        Self { seating, game: Sheet::new(record), looking_at: None, analysis: None }
    }

    /// Whether nothing would be lost with it.
    pub fn is_blank(&self) -> bool {
        let start = self.game.record().game.start();
        let unplayed = self.game.turns().is_empty() && self.shown().turns().is_empty();
        unplayed && *start == Position::start(start.variant())
    }

    /// The sheet and the place that the page shows.
    pub fn shown(&self) -> Cow<'_, Sheet> {
        match (&self.analysis, self.looking_at) {
            (Some(analysis), _) => Cow::Borrowed(&analysis.sheet),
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

    fn persons_sheet(&mut self) -> Result<&mut Sheet, Refusal> {
        if !self.awaits_person() {
            return Err(Refusal::NotAPersonsTurn);
        }
        let sheet = self.analysis.as_mut().map_or(&mut self.game, |analysis| &mut analysis.sheet);
        if sheet.needs_dice() { Err(Refusal::NoDice) } else { Ok(sheet) }
    }

    pub fn analysis_sheet(&mut self) -> Result<&mut Sheet, Refusal> {
        self.analysis.as_mut().map(|analysis| &mut analysis.sheet).ok_or(Refusal::NotAnalysing)
    }

    pub fn make(&mut self, text: &str) -> Result<(), Refusal> {
        match text.parse::<Turn>()?.moves().collect::<Vec<_>>()[..] {
            [only] => Ok(self.persons_sheet()?.make(only)?),
            _ => Err(Refusal::NotAMove(Quoted::new(text))),
        }
    }

    pub fn play(&mut self, turn: Turn) -> Result<(), Refusal> {
        Ok(self.persons_sheet()?.play(turn)?)
    }

    pub fn end_turn(&mut self) -> Result<(), Refusal> {
        self.play(self.shown().first().map_or(Turn::PASS, Turn::single))
    }

    pub fn go(&mut self, ply: usize) {
        match &mut self.analysis {
            Some(analysis) => analysis.sheet.go(ply),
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
            Some(Analysis { sheet, .. }) => sheet.first().is_some() || sheet.ply() > 0,
            None if self.looking_at.is_some() => false,
            None => self.game.first().is_some() || self.last_decision().is_some(),
        }
    }

    /// Takes back a first move, or else returns to the person's last turn, with the same dice.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        if !self.may_undo() {
            return Err(Refusal::NothingToUndo);
        }
        if let Some(Analysis { sheet, .. }) = &mut self.analysis {
            if !sheet.take_back() {
                sheet.go(sheet.ply() - 1);
            }
        } else if let (false, Some(ply)) = (self.game.take_back(), self.last_decision()) {
            self.game.go(ply);
            self.game = Sheet::new(self.game.so_far());
        }
        Ok(())
    }

    /// Starts analysis at the place shown, or changes its engine.
    pub fn analyse(&mut self, engine: String) {
        let sheet = self.shown().into_owned();
        (self.analysis, self.looking_at) = (Some(Analysis { sheet, engine }), None);
    }

    pub fn seat(&mut self, seating: Seating) {
        let mut record = self.game.record().clone();
        seating.sign(&mut record);
        (self.game, self.seating) = (Sheet::new(record), seating);
    }

    /// What `earlier` held that is worth keeping and is nowhere on this table: a finished game that
    /// was undone, or a round or more of analysis, which may have been copied from a real board.
    pub fn dropped_since(&self, earlier: &Self) -> Option<Self> {
        const ROUND: usize = 4;
        if earlier.game.is_over() && self.game.turns().len() < earlier.game.turns().len() {
            return Some(earlier.clone());
        }
        let line = &earlier.analysis.as_ref()?.sheet;
        let kept = line.shared_with(&self.game).max(line.shared_with(&self.shown()));
        (line.turns().len() >= kept + ROUND).then(|| {
            let mut table = Self::resume(line.record().clone(), earlier.seating.clone());
            // It opens in analysis, so that no engine plays on in it unasked.
            table.analysis = earlier.analysis.clone();
            table
        })
    }
}
