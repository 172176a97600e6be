//! Undo and redo.

use std::collections::VecDeque;

use super::state::{Places, State};
use super::tree::{Edit, NodeId};
use crate::game::{IllegalTurn, Played, Roll};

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

    /// The node of a turn, which is added unless it is there. Only if it is to be `exact` does the order of its
    /// moves matter; that of the dice never does.
    pub fn follow(
        &mut self,
        state: &mut State,
        from: NodeId,
        played: Played,
        exact: bool,
    ) -> Result<NodeId, IllegalTurn> {
        let line = state.line();
        let tree = &mut state.tree;
        let before = tree[from].position;
        let roll = Roll::of(played.dice);
        let after = before.play(roll, played.turn)?;
        let is_same = |&node: &NodeId| {
            let Played { dice, turn } = tree[node].played;
            Roll::of(dice) == roll && (turn == played.turn || !exact && before.after(turn) == after)
        };
        let shown =
            line.get(tree[from].ply + 1).copied().filter(|&next| tree[next].parent == Some(from));
        if let Some(known) = shown.into_iter().chain(tree.children(from)).find(is_same) {
            return Ok(known);
        }
        let node = tree.add(from, played)?;
        self.edits.push(Edit::Toggle(node));
        Ok(node)
    }

    /// Makes the change, and becomes its reverse.
    pub fn exchange(&mut self, state: &mut State) {
        self.edits.iter_mut().for_each(|edit| state.tree.apply(edit));
        if std::mem::take(&mut self.is_outrun) {
            self.places.head = *state.head();
        }
        std::mem::swap(&mut self.places, &mut state.places);
        if state.is_playing() || state.places.cursor.is_none() {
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
