//! A saved game as the text of a file. Every release must open what an earlier one wrote.

use serde::{Deserialize, Serialize};

use super::backend::{Store, StoreError};
use crate::game::{IllegalTurn, Move, Turn};
use crate::gui::cursor::Cursor;
use crate::gui::editor::Editor;
use crate::gui::seating::{Player, Seating};
use crate::gui::state::{Origin, State};
use crate::gui::tree::ROOT;
use crate::notation::{TurnError, parse_dice};
use crate::record::{Reader, Record, RecordError};

const FORMAT: u32 = 2;

#[derive(Debug, thiserror::Error)]
enum FormatError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it is in format {0}, and this release reads formats 1 to {FORMAT}")]
    Format(u32),
    #[error("it holds no record")]
    Empty,
    #[error("its analysis starts from another position than its game")]
    OtherStart,
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Move(#[from] TurnError),
    #[error(transparent)]
    Illegal(#[from] IllegalTurn),
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    players: [Player; 4],
    pace: u64,
    /// The whole tree.
    record: String,
    /// The first move of a turn that is half made.
    first: Option<String>,
    /// Format 1 has neither this nor `study`.
    origin: Option<Origin>,
    study: Option<Study>,
    /// Format 1 has its analysis as a copy of the game.
    #[serde(skip_serializing)]
    analysis: Option<Analysis>,
}

/// Where the person is, while moving for all seats.
#[derive(Serialize, Deserialize)]
struct Study {
    engine: Option<String>,
    /// The turns of the line that is shown, and how many come before the cursor.
    line: String,
    ply: usize,
    dice: Option<String>,
    first: Option<String>,
}

#[derive(Deserialize)]
struct Analysis {
    engine: String,
    record: String,
}

pub fn encode(state: &State) -> String {
    let (tree, shown) = (&state.tree, state.shown());
    let study = || Study {
        engine: state.analyst.clone(),
        line: Vec::from_iter(state.line()[1..].iter().map(|&node| tree[node].played.to_string()))
            .join(" "),
        ply: tree[shown.node].ply,
        dice: shown.dice.map(|dice| dice.to_string()),
        first: shown.first.map(|first| first.to_string()),
    };
    let stored = Stored {
        format: FORMAT,
        players: state.seating.players.clone(),
        pace: state.seating.pace,
        record: state.record().to_string(),
        first: state.head().first.map(|first| first.to_string()),
        origin: Some(state.origin),
        study: state.is_studying().then(study),
        analysis: None,
    };
    serde_json::to_string_pretty(&stored).expect("every key is text")
}

pub fn read(store: &dyn Store, id: u64) -> Result<State, StoreError> {
    decode(&store.read(id)?).map_err(|error| StoreError::Failed(store.place(id), error.into()))
}

/// The state as a restart would find it, without its deleted turns.
pub fn reopened(state: &State) -> Option<State> {
    decode(&encode(state)).ok()
}

fn record(text: &str) -> Result<Record, FormatError> {
    Ok(Reader::new(text.as_bytes(), "its record").next().ok_or(FormatError::Empty)??)
}

fn first_move(cursor: &Cursor, text: Option<String>) -> Result<Option<Move>, FormatError> {
    let Some(first) =
        text.map(|text| text.parse::<Turn>()).transpose()?.and_then(|it| it.moves().next())
    else {
        return Ok(None);
    };
    Cursor { first: None, ..*cursor }.partial().ok_or(IllegalTurn::GameOver)?.play(first)?;
    Ok(Some(first))
}

fn decode(text: &str) -> Result<State, FormatError> {
    let Header { format } = serde_json::from_str(text)?;
    if !(1..=FORMAT).contains(&format) {
        return Err(FormatError::Format(format));
    }
    let stored: Stored = serde_json::from_str(text)?;
    let seating = Seating { players: stored.players, pace: stored.pace };
    let mut state = State::resume(&record(&stored.record)?, seating);
    state.places.head.first = first_move(state.head(), stored.first)?;
    state.origin = stored.origin.unwrap_or(state.origin);
    state.go_to_head();
    if let Some(Study { engine, line, ply, dice, first }) = stored.study {
        let tree = &state.tree;
        let next =
            |node, turn: &str| tree.children(node).find(|&it| tree[it].played.to_string() == turn);
        state.places.line =
            line.split(' ').fold(ROOT, |node, turn| next(node, turn).unwrap_or(node));
        state.analyst = engine;
        state.go_to_ply(ply);
        let dice =
            dice.map(|dice| parse_dice(&dice, state.head().position.variant())).transpose()?;
        let cursor = Cursor { dice, ..*state.shown() };
        state.places.cursor =
            state.is_studying().then_some(Cursor { first: first_move(&cursor, first)?, ..cursor });
    }
    stored.analysis.map_or(Ok(state.clone()), |analysis| with_analysis(state, analysis))
}

/// The copy of format 1 becomes a line of the tree.
fn with_analysis(
    mut state: State,
    Analysis { engine, record: text }: Analysis,
) -> Result<State, FormatError> {
    let copy = record(&text)?;
    if *copy.game.start() != state.tree[ROOT].position {
        return Err(FormatError::OtherStart);
    }
    let end = state.tree.graft(&copy);
    state.analyse(engine);
    state.go(end);
    state.places.cursor = Some(Cursor { dice: copy.pending, first: None, ..*state.shown() });
    let mut editor = Editor::new(state);
    editor.notice_entry();
    Ok(editor.state)
}
