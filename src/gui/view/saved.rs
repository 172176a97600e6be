//! The list of earlier games.

use serde::Serialize;

use super::text::Text;
use crate::game::Variant;
use crate::gui::state::{Origin, State};
use crate::gui::store::{self, Store};
use crate::gui::tree::ROOT;

const MOST_LISTED_GAMES: usize = 200;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedGame {
    id: u64,
    changed: u64,
    variant: Text<Variant>,
    origin: Origin,
    names: [String; 4],
    points: [u16; 4],
    turns: usize,
    side_turns: usize,
    over: bool,
}

impl SavedGame {
    /// The newest games that can be read, but for the `open` one.
    pub fn list(store: &dyn Store, open: Option<u64>) -> Vec<Self> {
        let others = store.list().into_iter().filter(|&(id, _)| Some(id) != open);
        let read = |(id, changed)| Some(Self::new(id, changed, &store::read(store, id).ok()?));
        others.filter_map(read).take(MOST_LISTED_GAMES).collect()
    }

    fn new(id: u64, changed: u64, state: &State) -> Self {
        let (head, turns) = (state.head(), state.tree[state.head().node].ply);
        Self {
            id,
            changed,
            variant: Text(head.position.variant()),
            origin: state.origin,
            names: state.players().map(|player| player.name),
            points: head.position.points(),
            turns,
            side_turns: state.tree.descendants(ROOT).count() - 1 - turns,
            over: head.is_over(),
        }
    }
}
