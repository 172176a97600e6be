//! One game with all that is written about it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::limits::MOST_COMMENT_BYTES;
use super::{Flaw, Marks, Tags};
use crate::game::{Dice, Game, Played, Seat, Turn};
use crate::notation::one_line;

/// Starts the comment on a resignation that the clock forced.
pub const OUT_OF_TIME: &str = "out of time";

/// The name that the board of 0.1.0 wrote for a person who had given none.
pub const UNNAMED_GUEST: &str = "Guest";

/// Our own `Termination` follows from the game, so the words of others are kept under this name.
pub(super) const STATED_TERMINATION: &str = "StatedTermination";

/// `Display` writes it, with a blank line after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// All tags but `Variant`, `FEN`, `Points`, `Termination` and `Forfeit`, which follow from
    /// the other fields.
    pub tags: Tags,
    /// Each comment under the number of turns that come before it.
    pub comments: BTreeMap<usize, String>,
    /// Likewise.
    pub marks: BTreeMap<usize, Marks>,
    /// The turns of all side lines. Each comes after the one that it follows, and of those that follow
    /// one place the first goes on with the line, unless that is the main line. None follows the game's last turn.
    pub side_turns: Vec<SideTurn>,
    /// A roll that was thrown and not yet played.
    pub pending: Option<Dice>,
    pub forfeit: Option<Forfeit>,
}

/// A position in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// After so many turns of the game.
    Main(usize),
    /// After the side turn with this index.
    Side(usize),
}

/// A legal turn that the game did not take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideTurn {
    pub from: Place,
    pub played: Played,
    pub marks: Marks,
    /// One that stood before the first turn of a side line comes first in it.
    pub comment: String,
}

/// The end of a game by a fault of one seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub seat: Seat,
    /// Such as `time`. Other referees may know causes that ours does not.
    pub cause: String,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            tags: Tags::default(),
            comments: BTreeMap::new(),
            marks: BTreeMap::new(),
            side_turns: Vec::new(),
            pending: None,
            forfeit: None,
        }
    }

    /// Who played this seat, if the record says.
    pub fn name(&self, seat: Seat) -> Option<&str> {
        self.tags.get(seat.name())
    }

    /// The same number for all games that were played with the same dice, if the tags tell.
    pub fn deal(&self) -> Option<u64> {
        let round: u64 = self.tags.get("Round")?.split('.').next()?.trim().parse().ok()?;
        let deal = (self.game.start().variant(), self.tags.get("Srand"), round);
        Some(BuildHasherDefault::<DefaultHasher>::new().hash_one(deal))
    }

    /// Whether the game has a result, by the rules or by a forfeit.
    pub fn is_finished(&self) -> bool {
        self.game.position().is_over() || self.forfeit.is_some()
    }

    /// The seats that are out because their time ran out.
    pub fn timeouts(&self) -> impl Iterator<Item = Seat> {
        let is_late =
            |turns: &usize| self.comments.get(turns).is_some_and(|it| it.starts_with(OUT_OF_TIME));
        let resigned =
            self.game.turns().iter().zip(1..).filter(|(played, _)| played.turn == Turn::RESIGN);
        resigned
            .map(|(_, turns)| turns)
            .filter(is_late)
            .filter_map(|turns| Some(self.game.replay().nth(turns - 1)?.0.seat()))
    }

    /// The value of the `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match (self.game.position().ending(), &self.forfeit) {
            (Some(ending), _) => ending.name(),
            (None, Some(_)) => "forfeit",
            (None, None) => "unterminated",
        }
    }

    /// Keeps the first `turns` turns with their comments, and nothing that came after.
    pub fn truncate(&mut self, turns: usize) {
        if turns < self.game.turns().len() && self.game.start().rules().counts_places {
            ["Result", STATED_TERMINATION].into_iter().for_each(|name| self.tags.remove(name));
        }
        self.game.truncate(turns);
        self.comments.split_off(&(turns + 1));
        self.marks.split_off(&(turns + 1));
        let mut kept = Vec::new();
        for side in std::mem::take(&mut self.side_turns) {
            let from = match side.from {
                Place::Main(before) => (before < turns).then_some(side.from),
                Place::Side(index) => kept[index],
            };
            kept.push(from.map(|_| Place::Side(self.side_turns.len())));
            self.side_turns.extend(from.map(|from| SideTurn { from, ..side }));
        }
        (self.pending, self.forfeit) = (None, None);
    }

    /// The bytes of all comments.
    pub fn comment_bytes(&self) -> usize {
        let side = self.side_turns.iter().map(|side| &side.comment);
        self.comments.values().chain(side).map(String::len).sum()
    }

    /// Adds to the last comment, unless the record could then not be read back.
    pub fn try_comment(&mut self, text: &str) -> Result<(), Flaw> {
        if self.comment_bytes() + text.len() >= MOST_COMMENT_BYTES {
            return Err(Flaw::LongComments);
        }
        self.comment(self.game.turns().len(), text);
        Ok(())
    }

    /// Adds to the comment that follows the first `turns` turns.
    pub fn comment(&mut self, turns: usize, text: &str) {
        if one_line(text).any(|it| !it.is_whitespace()) {
            add_words(self.comments.entry(turns).or_default(), text);
        }
    }
}

/// Adds to a comment, in the form in which it is read back.
pub fn add_words(comment: &mut String, text: &str) {
    for word in words(&String::from_iter(one_line(text))) {
        comment.extend((!comment.is_empty()).then_some(' '));
        comment.push_str(word);
    }
}

/// The words of a comment. What is between them is one space, so wrapping lines changes nothing.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}
