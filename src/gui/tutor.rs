//! The tutor, which holds a game in play until a person's turn is known to be no blunder.

use super::inquiry::Inquiry;
use super::job::{Cases, Effects};
use super::state::State;
use super::tree::NodeId;
use crate::analysis::{Class, Effort, Examination, Scrutiny};

#[derive(Default)]
pub struct Tutor {
    /// The turn that it is concerned with.
    node: Option<NodeId>,
    pub inquiry: Inquiry,
}

impl Tutor {
    /// Takes up the last turn of the game, if a person has chosen it.
    pub fn watch(&mut self, state: &State) {
        self.node = state.last_decision().filter(|&node| node == state.head().node);
    }

    pub fn dismiss(&mut self) {
        self.node = None;
    }

    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        self.node.take_if(|&mut node| {
            !state.seating.has_tutor || !state.is_playing() || node != state.head().node
        });
        let case =
            |node| Cases::last_turn(state.tree.game(node), Scrutiny::Adaptive(Effort::Standard));
        self.inquiry.follow(self.node.map(case), effects);
    }

    pub fn warning(&self) -> Option<&Examination> {
        self.inquiry.found().filter(|found| found.turn.verdict.class == Some(Class::Blunder))
    }

    pub fn holds_the_game(&self) -> bool {
        self.inquiry.id().is_some() || self.warning().is_some()
    }
}
