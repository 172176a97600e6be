//! What the page may ask for, and why it may be refused.

use serde::Deserialize;

use super::seating::Player;
use super::shelf::ShelfError;
use crate::game::IllegalTurn;
use crate::notation::{FenError, Quoted, TurnError, UnknownName};
use crate::record::RecordError;

/// No action holds a command or a path: engines are picked by name, and games by number.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// One move of the turn being made.
    Move {
        r#move: String,
        revision: u64,
    },
    /// A whole turn.
    Play {
        turn: String,
        revision: u64,
    },
    /// Ends the turn with the moves made so far.
    End {
        revision: u64,
    },
    /// In analysis: sets the dice, or throws them.
    Dice {
        dice: Option<String>,
        revision: u64,
    },
    Undo,
    Hint,
    /// Looks at the position after so many turns, or after all.
    Go {
        ply: Option<usize>,
    },
    Step {
        by: isize,
    },
    Analyse {
        engine: Option<String>,
    },
    /// Leaves analysis.
    Leave,
    /// Starts a game from the position in analysis.
    PlayOn,
    /// Starts a game of a person against engines.
    Again,
    New {
        players: [Player; 4],
        pace: u64,
        variant: String,
        fen: String,
    },
    /// Changes the players of this game.
    Seat {
        players: [Player; 4],
        pace: u64,
    },
    /// Loads one game of a text, counted from 1.
    Load {
        record: String,
        number: usize,
    },
    /// Goes back to a game on the shelf.
    Open {
        id: u64,
    },
    Restart {
        post: usize,
    },
    Review,
    CloseReview,
    /// Looks at the game itself after so many turns, leaving analysis.
    Visit {
        ply: usize,
    },
    /// Lets the person try a turn of the game again.
    Retry {
        ply: usize,
    },
    /// Analyses the game before one of its turns.
    Reveal {
        ply: usize,
    },
    RollOut {
        revision: u64,
    },
    /// Stops a rollout that is running, and closes one that is not.
    EndRollout,
}

impl Action {
    /// The revision of the view in which the action was chosen, if it makes sense in no other.
    pub fn revision(&self) -> Option<u64> {
        match *self {
            Self::Move { revision, .. }
            | Self::Play { revision, .. }
            | Self::End { revision }
            | Self::RollOut { revision }
            | Self::Dice { revision, .. } => Some(revision),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The game has changed meanwhile, perhaps in another tab, so that was not played.")]
    Stale,
    #[error("No person is to move here.")]
    NotAPersonsTurn,
    #[error("Set the dice first.")]
    NoDice,
    #[error("That can be done only in analysis.")]
    NotAnalysing,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error("The game has no turns to review. For turns made in analysis, first Play from here.")]
    NothingToReview,
    #[error("There are no turns to roll out yet.")]
    NothingToRollOut,
    #[error("No thread could be started: {0}.")]
    NoThread(std::io::Error),
    #[error("{0} is not one move.")]
    NotAMove(Quoted),
    #[error("That is not legal: {0}.")]
    Illegal(#[from] IllegalTurn),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("The start position is refused: {0}.")]
    Fen(#[from] FenError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("There is no game {wanted}; the text holds {found}.")]
    NoSuchGame { wanted: usize, found: usize },
    #[error("No engine called {0} was given on the command line.")]
    NoSuchEngine(Quoted),
    #[error("The engine {0} has no level {1}.")]
    NoSuchLevel(Quoted, u8),
    #[error("An engine's time for a turn must be {} to {} ms, not {pace}.", .allowed.start(), .allowed.end())]
    Pace { pace: u64, allowed: std::ops::RangeInclusive<u64> },
    #[error("That game cannot be opened: {0}.")]
    Shelf(#[from] ShelfError),
}
