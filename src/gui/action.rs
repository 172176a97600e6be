//! What the page may ask for.

use serde::Deserialize;

use super::seating::Player;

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
    /// Goes back to a saved game.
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
