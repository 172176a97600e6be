//! A saved game as the text of a file. Every release must open what an earlier one wrote.

use serde::{Deserialize, Serialize};

use super::backend::{Store, StoreError};
use crate::game::{IllegalTurn, Turn};
use crate::gui::cursor::Cursor;
use crate::gui::seating::{Player, Seating};
use crate::gui::state::{Analysis, State};
use crate::notation::TurnError;
use crate::record::{Reader, RecordError};

const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
enum FormatError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("it is in format {0}, and this release reads format {FORMAT}")]
    Format(u32),
    #[error("it holds no record")]
    Empty,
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
    record: String,
    /// The first move of a turn that is half made.
    first: Option<String>,
    analysis: Option<StoredAnalysis>,
}

#[derive(Serialize, Deserialize)]
struct StoredAnalysis {
    engine: String,
    record: String,
}

pub fn encode(state: &State) -> String {
    let stored = Stored {
        format: FORMAT,
        players: state.seating.players.clone(),
        pace: state.seating.pace,
        record: state.game.record().to_string(),
        first: state.game.first().map(|first| first.to_string()),
        analysis: state.analysis.as_ref().map(|Analysis { cursor, engine }| StoredAnalysis {
            engine: engine.clone(),
            record: cursor.record().to_string(),
        }),
    };
    serde_json::to_string_pretty(&stored).expect("every key is text")
}

fn cursor(record: &str) -> Result<Cursor, FormatError> {
    Ok(Cursor::new(Reader::new(record.as_bytes(), "its record").next().ok_or(FormatError::Empty)??))
}

pub fn read(store: &dyn Store, id: u64) -> Result<State, StoreError> {
    decode(&store.read(id)?).map_err(|error| StoreError::Failed(store.place(id), error.into()))
}

fn decode(text: &str) -> Result<State, FormatError> {
    let Header { format } = serde_json::from_str(text)?;
    if format != FORMAT {
        return Err(FormatError::Format(format));
    }
    let Stored { players, pace, record, first, analysis, .. } = serde_json::from_str(text)?;
    let mut game = cursor(&record)?;
    if let Some(first) = first {
        first.parse::<Turn>()?.moves().try_for_each(|made| game.make(made))?;
    }
    let analysis = match analysis {
        Some(StoredAnalysis { engine, record }) => {
            Some(Analysis { cursor: cursor(&record)?, engine })
        }
        None => None,
    };
    Ok(State { seating: Seating { players, pace }, game, looking_at: None, analysis })
}
