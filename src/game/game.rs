//! A game: a start and the turns played from it.

use super::{Dice, IllegalTurn, Position, Roll, Turn};

/// A turn, with its dice if the variant has them and they are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub dice: Option<Dice>,
    pub turn: Turn,
}

/// A start and its turns, all legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    turns: Vec<Played>,
    position: Position,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, turns: Vec::new(), position: start }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn turns(&self) -> &[Played] {
        &self.turns
    }

    /// The position after the last turn.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Adds a turn. A refused one changes nothing.
    pub fn play(&mut self, played: Played) -> Result<(), IllegalTurn> {
        self.position = self.position.play(Roll::of(played.dice), played.turn)?;
        self.turns.push(played);
        Ok(())
    }

    /// Each turn with the position in which it was played.
    pub fn replay(&self) -> impl Iterator<Item = (Position, Played)> {
        self.turns.iter().scan(self.start, |position, &played| {
            let next = position.after(played.turn);
            Some((std::mem::replace(position, next), played))
        })
    }

    /// Keeps the first `turns` turns.
    pub fn truncate(&mut self, turns: usize) {
        self.turns.truncate(turns);
        self.position = self.turns.iter().fold(self.start, |at, played| at.after(played.turn));
    }
}
