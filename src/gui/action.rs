//! What the page may ask for.

use serde::Deserialize;

use super::seating::Player;
use super::tree::NodeId;

/// No action holds a command or a path: engines are picked by name, and games by number.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// One move of the turn being made.
    Move {
        r#move: String,
        revision: u64,
    },
    /// A whole turn, perhaps with its dice.
    Play {
        turn: String,
        revision: u64,
    },
    /// Ends the turn with the moves made so far.
    End {
        revision: u64,
    },
    /// In study: sets the dice, or throws them.
    Dice {
        dice: Option<String>,
        revision: u64,
    },
    /// In study: goes back to before the throw.
    ClearDice {
        revision: u64,
    },
    /// In study: dice and turns as a person types them.
    Type {
        text: String,
        revision: u64,
    },
    Undo,
    Redo,
    Hint,
    /// Looks at the line that is shown after so many turns, or after all.
    Go {
        ply: Option<usize>,
    },
    Step {
        by: isize,
    },
    /// Looks at a turn of any line. `game` is that of the view in which it was chosen.
    Select {
        node: NodeId,
        game: u64,
    },
    /// Looks at the end of the main line.
    Main,
    Promote {
        revision: u64,
    },
    Delete {
        revision: u64,
    },
    Comment {
        node: NodeId,
        game: u64,
        text: String,
    },
    Analyse {
        engine: Option<String>,
    },
    /// Leaves analysis.
    Leave,
    /// Starts a game from the position that is shown.
    PlayOn,
    /// Starts a rematch, or else a game of a person against engines.
    Again,
    /// Starts a game, or with `analyse` its analysis.
    New {
        /// With none, the players and the pace stay as they are.
        players: Option<[Player; 4]>,
        #[serde(default)]
        pace: u64,
        variant: String,
        fen: String,
        #[serde(default)]
        analyse: bool,
    },
    /// Starts a game that a person enters.
    Enter {
        names: [String; 4],
        variant: String,
        fen: String,
    },
    /// Changes the players of this game.
    Seat {
        players: [Player; 4],
        pace: u64,
    },
    /// Loads a position, or one game of a text, counted from 1.
    Load {
        record: String,
        number: usize,
    },
    /// Goes back to a saved game.
    Open {
        id: u64,
    },
    /// Lets another game take the place of this one, although it is not saved.
    Abandon,
    Restart {
        post: usize,
    },
    /// Reviews the line that is shown.
    Review,
    CloseReview,
    /// Looks at the reviewed line after so many turns, leaving analysis.
    Visit {
        ply: usize,
    },
    /// Lets the person try a turn of that line again.
    Retry {
        ply: usize,
    },
    /// Analyses that line before one of its turns.
    Reveal {
        ply: usize,
    },
    RollOut {
        revision: u64,
    },
    StopRollout,
    CloseRollout,
}

impl Action {
    /// The revision of the view in which the action was chosen, if it makes sense in no other.
    pub fn revision(&self) -> Option<u64> {
        match *self {
            Self::Move { revision, .. }
            | Self::Play { revision, .. }
            | Self::End { revision }
            | Self::Dice { revision, .. }
            | Self::ClearDice { revision }
            | Self::Type { revision, .. }
            | Self::Promote { revision }
            | Self::Delete { revision }
            | Self::RollOut { revision } => Some(revision),
            _ => None,
        }
    }
}

/// What the page may ask about. It changes nothing.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Query {
    Record,
    Pgn4,
    /// The findings of the review.
    Review,
    /// Whether a position is legal.
    Check(Draft),
}

#[derive(Debug, Deserialize)]
pub struct Draft {
    pub variant: String,
    pub fen: String,
}
