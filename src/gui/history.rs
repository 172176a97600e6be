//! Undo and redo.

use std::collections::VecDeque;

use super::state::{Places, State};
use super::tree::Edit;

/// Older changes can no longer be undone.
const MOST_CHANGES: usize = 1000;

/// What it takes to go from one state to another, and after that, back.
#[derive(Clone)]
pub struct Change {
    pub edits: Vec<Edit>,
    pub places: Places,
    /// Whether the game has been played on since, so that its head must stay where it is.
    is_outrun: bool,
}

impl Change {
    /// The way back to `places`, for edits that are yet to be added.
    pub fn back_to(places: Places) -> Self {
        Self { edits: Vec::new(), places, is_outrun: false }
    }

    /// Makes an edit, and keeps its reverse.
    pub fn edit(&mut self, state: &mut State, mut edit: Edit) {
        state.tree.apply(&mut edit);
        self.edits.push(edit);
    }

    /// Makes the change, and becomes its reverse.
    pub fn exchange(&mut self, state: &mut State) {
        self.edits.iter_mut().for_each(|edit| state.tree.apply(edit));
        if std::mem::take(&mut self.is_outrun) {
            self.places.head = *state.head();
        }
        std::mem::swap(&mut self.places, &mut state.places);
        if !state.is_studying() || state.places.cursor.is_none() {
            state.go_to_head();
        }
    }
}

#[derive(Clone, Default)]
pub struct History {
    pub done: VecDeque<Change>,
    pub undone: Vec<Change>,
}

impl History {
    pub fn add(&mut self, change: Change) {
        self.undone.clear();
        self.done.push_back(change);
        self.done.drain(..self.done.len().saturating_sub(MOST_CHANGES));
    }

    /// Follows a turn of play. That may have gone along turns that were entered, so those can no longer be
    /// undone. Deletions and comments still can.
    pub fn outrun(&mut self, state: &State) {
        let removes =
            |edit: &Edit| matches!(edit, Edit::Toggle(node) if !state.tree[*node].is_deleted);
        self.undone.clear();
        self.done.retain(|change| !change.edits.is_empty() && !change.edits.iter().any(removes));
        self.done.iter_mut().for_each(|change| change.is_outrun = true);
    }
}
