//! A table as the text of a file. Every release must open what an earlier one wrote.

use serde::{Deserialize, Serialize};

use super::seating::{Player, Seating};
use super::sheet::Sheet;
use super::table::{Analysis, Table};
use crate::game::{IllegalTurn, Turn};
use crate::notation::TurnError;
use crate::record::{Reader, RecordError};

const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StoredError {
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

pub fn encode(table: &Table) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&Stored {
        format: FORMAT,
        players: table.seating.players.clone(),
        pace: table.seating.pace,
        record: table.game.record().to_string(),
        first: table.game.first().map(|first| first.to_string()),
        analysis: table.analysis.as_ref().map(|Analysis { sheet, engine }| StoredAnalysis {
            engine: engine.clone(),
            record: sheet.record().to_string(),
        }),
    })
}

fn sheet(record: &str) -> Result<Sheet, StoredError> {
    Ok(Sheet::new(Reader::new(record.as_bytes(), "its record").next().ok_or(StoredError::Empty)??))
}

pub fn decode(text: &str) -> Result<Table, StoredError> {
    let Header { format } = serde_json::from_str(text)?;
    if format != FORMAT {
        return Err(StoredError::Format(format));
    }
    let Stored { players, pace, record, first, analysis, .. } = serde_json::from_str(text)?;
    let mut game = sheet(&record)?;
    if let Some(first) = first {
        first.parse::<Turn>()?.moves().try_for_each(|made| game.make(made))?;
    }
    let analysis = match analysis {
        Some(StoredAnalysis { engine, record }) => {
            Some(Analysis { sheet: sheet(&record)?, engine })
        }
        None => None,
    };
    Ok(Table { seating: Seating { players, pace }, game, looking_at: None, analysis })
}
