//! What the page may ask for.

use serde::Deserialize;

use super::seating::Player;
use super::tree::NodeId;
use crate::analysis::Effort;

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
    /// Outside play: sets the dice, or throws them.
    Dice {
        dice: Option<String>,
        revision: u64,
    },
    /// Outside play: goes back to before the throw.
    ClearDice {
        revision: u64,
    },
    /// Outside play: dice and turns as a person types them.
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
    /// Puts the side line that is shown in the place of as many turns of a record. The later ones follow it.
    Correct {
        revision: u64,
    },
    /// Gives up the turns that wait for a correction to be finished.
    EndCorrection,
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
    /// Closes analysis and the review, and goes on playing a game or entering a record.
    Resume,
    StopEntering,
    /// Lets the engines finish a game quickly, once no person is left in it.
    Hurry,
    /// Starts a game from the position that is shown.
    PlayOn {
        players: [Player; 4],
        pace: u64,
    },
    /// Starts a rematch, or else a game of a person against engines.
    Again,
    /// Starts a game.
    New {
        players: [Player; 4],
        pace: u64,
        variant: String,
        fen: String,
    },
    /// Starts the study of a position.
    Study {
        variant: String,
        fen: String,
    },
    /// Starts a record that a person enters.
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
    /// Loads a position, or one game of a text, counted from 1. It starts no play.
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
    Review {
        effort: Option<Effort>,
        /// The effort if none is given and the game has no review yet.
        usual: Option<Effort>,
    },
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
    /// Shows the rivals' threats in analysis, or hides them.
    Threats {
        on: bool,
    },
    Tutor {
        on: bool,
    },
    /// Lets the game go on in spite of the tutor's warning.
    Insist,
    /// Saves every game of a text beside the open one.
    Import {
        record: String,
    },
    /// Reviews those saved games of a player that have no review yet. No name stands for the people who gave none.
    ReviewAll {
        player: String,
        effort: Effort,
    },
    StopReviewing,
    /// Poses the first of the player's puzzles that are due. `now` is in milliseconds from 1970.
    Practise {
        player: String,
        now: u64,
    },
    NextPuzzle {
        now: u64,
    },
    /// Shows the answer to the puzzle.
    GiveUp,
    /// Goes back to the game.
    StopPractising,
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
            | Self::Correct { revision }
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
    /// The games that a text holds.
    Contents(String),
    /// The board after some turns that the game need not have.
    Preview(Preview),
    /// Who has played in the saved games, and how one of them is doing.
    Progress(Whose),
    /// What the saved games went on with from the position that is shown.
    Openings,
}

#[derive(Debug, Deserialize)]
pub struct Preview {
    /// The turns of the shown line that come first.
    pub ply: usize,
    pub turns: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Whose {
    /// With none, the player who has the most games.
    pub player: Option<String>,
    pub now: u64,
}

#[derive(Debug, Deserialize)]
pub struct Draft {
    pub variant: String,
    pub fen: String,
}
