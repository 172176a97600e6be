//! Lists of games: the earlier ones, and those of a file.

use serde::Serialize;

use super::text::Text;
use crate::game::Variant;
use crate::gui::kind::GameKind;
use crate::gui::seating::names_in;
use crate::gui::state::State;
use crate::gui::store::{self, Store};
use crate::gui::tree::ROOT;
use crate::record::{Reader, Record, RecordError};

const MOST_EARLIER_GAMES: usize = 200;
const MOST_GAMES_OF_A_FILE: usize = 5000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary {
    variant: Text<Variant>,
    names: [String; 4],
    points: [u16; 4],
    turns: usize,
    side_turns: usize,
    over: bool,
}

#[derive(Serialize)]
pub struct SavedGame {
    id: u64,
    changed: u64,
    kind: GameKind,
    #[serde(flatten)]
    summary: Summary,
}

impl SavedGame {
    /// The newest games that can be read, but for the `open` one.
    pub fn list(store: &dyn Store, open: Option<u64>) -> Vec<Self> {
        let others = store.list().into_iter().filter(|&(id, _)| Some(id) != open);
        let read = |(id, changed)| Some(Self::new(id, changed, &store::read(store, id).ok()?));
        others.filter_map(read).take(MOST_EARLIER_GAMES).collect()
    }

    fn new(id: u64, changed: u64, state: &State) -> Self {
        let head = state.head();
        let turns = state.tree[head.node].ply;
        let summary = Summary {
            variant: Text(head.position.variant()),
            names: state.names(),
            points: head.position.points(),
            turns,
            side_turns: state.tree.descendants(ROOT).count() - 1 - turns,
            over: head.is_over(),
        };
        Self { id, changed, kind: state.kind(), summary }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    games: Vec<ListedGame>,
    /// Whether the text has more games than are listed.
    is_cut: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ListedGame {
    Read { date: Option<String>, summary: Summary },
    Refused { problem: String },
}

impl Contents {
    pub fn of(text: &str) -> Self {
        let mut reader = Reader::new(text.as_bytes(), "");
        let games = reader.by_ref().take(MOST_GAMES_OF_A_FILE).map(ListedGame::new).collect();
        Self { games, is_cut: reader.next().is_some() }
    }
}

impl ListedGame {
    fn new(read: Result<Record, RecordError>) -> Self {
        let record = match read {
            Ok(record) => record,
            Err(RecordError { line, flaw, .. }) => {
                return Self::Refused { problem: format!("line {line}: {flaw}") };
            }
        };
        let summary = Summary {
            variant: Text(record.game.start().variant()),
            names: names_in(&record.tags),
            points: record.game.position().points(),
            turns: record.game.turns().len(),
            side_turns: record.side_turns.len(),
            over: record.is_finished(),
        };
        Self::Read { date: record.tags.get("Date").map(str::to_owned), summary }
    }
}
