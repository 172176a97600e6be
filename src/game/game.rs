//! A game: a start and the turns played from it.

use super::{Dice, History, IllegalTurn, Position, Roll, Turn};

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
    history: History,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, turns: Vec::new(), position: start, history: History::default() }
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
        self.push(played, self.position.play(Roll::of(played.dice), played.turn)?);
        Ok(())
    }

    fn push(&mut self, played: Played, next: Position) {
        self.position = self.history.advance(&self.position, next);
        self.turns.push(played);
    }

    /// The turns must be legal.
    fn with_turns(start: Position, turns: &[Played]) -> Self {
        let mut game = Self::new(start);
        turns.iter().for_each(|&played| game.push(played, game.position.after(played.turn)));
        game
    }

    /// That of the position after the last turn.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The last turns, as far back as they bear on the rest of the game.
    pub fn tail(&self) -> Self {
        let counts = self.start.rules().counts_repetitions();
        let first = self
            .turns
            .len()
            .saturating_sub(usize::from(counts) * usize::from(self.position.quiet_turns()));
        let start = counts.then(|| self.replay().nth(first)).flatten();
        Self::with_turns(start.map_or(self.position, |(start, _)| start), &self.turns[first..])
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
        *self = Self::with_turns(self.start, &self.turns[..turns.min(self.turns.len())]);
    }
}
