//! What follows the last turn of a game and cannot be played. The game is kept without it.

use super::error::{Doubt, Flaw, LeftOut, Located};
use super::word::may_be_turn;
use crate::game::Game;
use crate::notation::{Quoted, SiteError, TurnError};

pub(super) struct Leftover {
    line: u64,
    /// Why its first word could not be read.
    cause: Flaw,
    left: LeftOut,
}

impl Leftover {
    /// Takes a word that `game` could not read for the start of its leftover. An illegal turn is none,
    /// unless the game is over.
    pub fn start(game: &Game, line: u64, word: &str, cause: Flaw) -> Result<Self, Located> {
        let is_no_turn = matches!(
            cause,
            Flaw::Turn(TurnError::NotATurn(_) | TurnError::NotARoll(_))
                | Flaw::Site(SiteError::NotAMove(_) | SiteError::OtherGame(_))
                | Flaw::SiteEnding(..)
                | Flaw::StrayParenthesis
                | Flaw::OpenComment
        );
        if game.turns().is_empty() || !is_no_turn && !game.position().is_over() {
            return Err((line, cause));
        }
        Ok(Self { line, cause, left: LeftOut(Quoted::new(word), 0) })
    }

    /// Adds a word. A turn shows that the game goes on, and so that the first word was a flaw in it.
    pub fn add(mut self, game: &Game, word: &str) -> Result<Self, Located> {
        if may_be_turn(word) && !game.position().is_over() {
            return Err(self.into_flaw());
        }
        self.left.1 += 1;
        Ok(self)
    }

    pub fn into_flaw(self) -> Located {
        (self.line, self.cause)
    }

    pub fn into_doubt(self, game: &Game, is_in_side_line: bool) -> (u64, Doubt) {
        let Self { line, cause, left } = self;
        let turns = game.turns().len();
        match game.position().ending().filter(|_| !is_in_side_line) {
            Some(ending) => (line, Doubt::AfterEnd { turns, ending, left }),
            None => (line, Doubt::Unread { turns, cause, left }),
        }
    }
}
