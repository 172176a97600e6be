//! What the rule of repetition must remember.

use super::{Ending, Position, mix};

/// The positions before some position, back to the last turn that cannot be undone. It stays empty in a
/// variant that does not count repetitions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(Vec<u64>);

impl Position {
    /// The same for the same pieces on the same squares, living seats and seat to move.
    #[inline(always)]
    pub fn repetition_key(&self) -> u64 {
        self.board.hash() ^ mix(u64::from(self.out.bits()) << 2 | self.seat as u64)
    }

    /// This position as the end of a game by repetition. Its points already hold what that gave.
    pub fn ended_by_repetition(self) -> Self {
        Self { ending: Some(Ending::Repetition), ..self }
    }
}

impl History {
    /// The history of the position that follows these.
    pub fn of(earlier: impl IntoIterator<Item = Position>) -> Self {
        let mut history = Self::default();
        earlier.into_iter().for_each(|position| history.push(&position));
        history
    }

    /// The history of the positions that follow this one.
    pub fn including(&self, position: &Position) -> Self {
        let mut history = self.clone();
        history.push(position);
        history
    }

    /// The history of the last position in this one.
    pub fn without_last(&self) -> Self {
        Self(self.0.split_last().map_or(Vec::new(), |(_, earlier)| earlier.to_vec()))
    }

    /// Whether some position has stood twice, so that it would end the game if it came again.
    pub fn has_repeats(&self) -> bool {
        self.0.iter().enumerate().any(|(index, key)| self.0[..index].contains(key))
    }

    /// How often the position that follows this history has stood before.
    pub fn occurrences(&self, position: &Position) -> usize {
        let key = position.repetition_key();
        self.0.iter().rev().take(position.quiet_turns.into()).filter(|&&old| old == key).count()
    }

    fn push(&mut self, position: &Position) {
        if position.quiet_turns == 0 {
            self.0.clear();
        }
        self.0.extend(position.rules().counts_repetitions().then(|| position.repetition_key()));
    }

    /// Goes on by a turn from `before` to `after`, and gives `after` as the rules have it.
    pub fn advance(&mut self, before: &Position, mut after: Position) -> Position {
        self.push(before);
        self.end_if_repeated(&[], &mut after);
        after
    }

    /// Ends the game if `position` stands for the third time. `line` has the
    /// [keys](Position::repetition_key) of the positions between this history and it.
    #[inline(always)]
    pub fn end_if_repeated(&self, line: &[u64], position: &mut Position) {
        // A seat needs two turns to undo a move, and there are two seats or more.
        if position.quiet_turns < 4 || !position.rules().counts_repetitions() {
            return;
        }
        let (key, earlier) = (position.repetition_key(), self.0.iter().chain(line).rev());
        if earlier.take(position.quiet_turns.into()).filter(|&&old| old == key).count() >= 2 {
            position.end_by(Ending::Repetition);
        }
    }
}
