//! Game records: PGN, as near as four seats and dice allow.

mod draft;
mod error;
mod reader;
mod tags;
mod text;
mod token;
mod writer;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub use error::{Flaw, RecordError};
pub use reader::Reader;
pub use tags::Tags;
pub use text::{decode, starts_with_a_tag};

use crate::game::{Dice, Game, Seat};

/// The most tags in one game.
const MOST_TAGS: usize = 256;
/// The most bytes in the value of a tag.
const MOST_TAG_BYTES: usize = 4096;
/// The most bytes in all the comments of one game.
const MOST_COMMENT_BYTES: usize = 4 << 20;
/// Reading gives up on a file in which no game ends for this many bytes.
const MOST_GAME_BYTES: u64 = 64 << 20;

/// One game with all that is written about it. `Display` writes it, with a blank line after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// All tags but `Variant`, `FEN`, `Points`, `Termination` and `Forfeit`, which follow from
    /// the other fields.
    pub tags: Tags,
    /// Each comment under the number of turns that come before it.
    pub comments: BTreeMap<usize, String>,
    /// A roll that was thrown and not yet played.
    pub pending: Option<Dice>,
    pub forfeit: Option<Forfeit>,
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

    /// The value of the `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match (self.game.position().ending(), &self.forfeit) {
            (Some(ending), _) => ending.name(),
            (None, Some(_)) => "forfeit",
            (None, None) => "unterminated",
        }
    }

    /// Adds to the comment that follows the first `turns` turns.
    pub fn comment(&mut self, turns: usize, text: &str) {
        for word in words(text) {
            let comment = self.comments.entry(turns).or_default();
            comment.extend((!comment.is_empty()).then_some(' '));
            comment.push_str(word);
        }
    }
}

/// The words of a comment. What is between them is one space, so wrapping lines changes nothing.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}
