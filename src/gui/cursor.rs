//! A record with a place in it, and the turn that is being made there.

use crate::game::{Dice, Game, IllegalTurn, Move, PartialTurn, Played, Position, Roll, Turn};
use crate::record::Record;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    record: Record,
    /// How many of the record's turns come before `position`.
    ply: usize,
    position: Position,
    dice: Option<Dice>,
    /// A first move, legal for `dice`, while a second may still follow.
    first: Option<Move>,
}

impl Cursor {
    /// At the end of the record.
    pub fn new(record: Record) -> Self {
        let (ply, position) = (record.game.turns().len(), *record.game.position());
        Self { ply, position, dice: record.pending, first: None, record }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn turns(&self) -> &[Played] {
        self.record.game.turns()
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn dice(&self) -> Option<Dice> {
        self.dice
    }

    pub fn roll(&self) -> Roll {
        Roll::of(self.dice)
    }

    pub fn first(&self) -> Option<Move> {
        self.first
    }

    pub fn is_at_end(&self) -> bool {
        self.ply == self.turns().len()
    }

    pub fn is_over(&self) -> bool {
        self.position.is_over() || (self.is_at_end() && self.record.forfeit.is_some())
    }

    pub fn needs_dice(&self) -> bool {
        self.dice.is_none() && self.position.rules().has_dice() && !self.is_over()
    }

    /// The turn as far as it has been made, unless the game is over or the dice are not set.
    pub fn partial(&self) -> Option<PartialTurn> {
        let begun = self.position.begin(self.roll());
        let partial = self.first.into_iter().fold(begun, PartialTurn::after);
        (!self.needs_dice() && !self.is_over()).then_some(partial)
    }

    /// Whether the seat to move can only pass.
    pub fn must_pass(&self) -> bool {
        self.partial().is_some_and(|partial| partial.count_moves() == 0)
            && self.position.claim().is_none()
    }

    /// The legal turns that begin with the move made so far.
    pub fn completions(&self) -> Vec<Turn> {
        let mut turns = self.position.legal_turns(self.roll());
        turns.extend(self.position.play(self.roll(), Turn::RESIGN).ok().map(|_| Turn::RESIGN));
        turns.retain(|turn| self.first.is_none() || turn.moves().next() == self.first);
        turns
    }

    /// The last turns before this place, as far back as they bear on the game.
    pub fn tail(&self) -> Game {
        let mut game = self.record.game.clone();
        if !self.is_at_end() {
            game.truncate(self.ply);
        }
        game.tail()
    }

    /// The record up to this place.
    pub fn so_far(&self) -> Record {
        let mut record = self.record.clone();
        if !self.is_at_end() {
            record.truncate(self.ply);
        }
        record.pending = self.dice;
        record
    }

    /// Goes to the place after `ply` turns, or to the end, with the dice that were thrown there.
    pub fn go(&mut self, ply: usize) {
        let (game, pending) = (&self.record.game, self.record.pending);
        let found = game.replay().nth(ply).map(|(position, played)| (position, played.dice));
        (self.position, self.dice) = found.unwrap_or((*game.position(), pending));
        (self.ply, self.first) = (ply.min(game.turns().len()), None);
    }

    pub fn set_dice(&mut self, dice: Option<Dice>) {
        if self.is_over() {
            return;
        }
        (self.dice, self.first) = (dice, None);
        if self.is_at_end() {
            self.record.pending = dice;
        }
    }

    /// Makes a move, and ends the turn if no other can follow.
    pub fn make(&mut self, next: Move) -> Result<(), IllegalTurn> {
        let mut partial = self.partial().ok_or(IllegalTurn::GameOver)?;
        partial.play(next)?;
        if partial.count_moves() == 0 {
            return self.play(partial.turn());
        }
        self.first = Some(next);
        Ok(())
    }

    /// Takes back the first move, if one was made.
    pub fn take_back(&mut self) -> bool {
        self.first.take().is_some()
    }

    /// Plays a whole turn. Unless it is the record's next, it replaces the rest of the record.
    pub fn play(&mut self, turn: Turn) -> Result<(), IllegalTurn> {
        let played = Played { dice: self.dice, turn };
        if self.turns().get(self.ply) == Some(&played) {
            self.go(self.ply + 1);
        } else {
            let mut record = self.so_far();
            record.game.play(played)?;
            record.pending = None;
            *self = Self::new(record);
        }
        Ok(())
    }

    /// How many turns this cursor and another have in common from their start.
    pub fn shared_with(&self, other: &Self) -> usize {
        self.turns().iter().zip(other.turns()).take_while(|(own, its)| own == its).count()
    }
}
