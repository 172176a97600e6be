//! A place in the tree, and the turn that is being made there.

use super::tree::{NodeId, Tree};
use crate::game::{Dice, Move, PartialTurn, Position, Roll, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub node: NodeId,
    pub position: Position,
    pub dice: Option<Dice>,
    /// A first move, legal for `dice`, while a second may still follow.
    pub first: Option<Move>,
    /// Whether a seat gave the game up here.
    pub is_forfeited: bool,
}

impl Cursor {
    pub fn new(tree: &Tree, node: NodeId, dice: Option<Dice>) -> Self {
        Self { node, position: tree[node].position, dice, first: None, is_forfeited: false }
    }

    pub fn roll(&self) -> Roll {
        Roll::of(self.dice)
    }

    pub fn is_over(&self) -> bool {
        self.position.is_over() || self.is_forfeited
    }

    pub fn needs_dice(&self) -> bool {
        self.dice.is_none() && self.position.rules().has_dice() && !self.is_over()
    }

    /// The turn as far as it has been made, unless the game is over or the dice are not set.
    pub fn partial(&self) -> Option<PartialTurn> {
        let begun = self.position.begin(self.roll());
        let partial = self.first.into_iter().fold(begun, PartialTurn::after);
        (!self.needs_dice() && !self.is_over()).then_some(partial)
    }

    /// The turn, if it ended now.
    pub fn made(&self) -> Turn {
        self.first.map_or(Turn::PASS, Turn::single)
    }

    /// Whether the seat to move can only pass.
    pub fn must_pass(&self) -> bool {
        self.partial().is_some_and(|partial| partial.count_moves() == 0)
            && self.position.claim().is_none()
    }

    /// The legal turns that begin with the move made so far.
    pub fn completions(&self) -> Vec<Turn> {
        let mut turns = self.position.legal_turns(self.roll());
        turns.extend(self.position.play(self.roll(), Turn::RESIGN).ok().map(|_| Turn::RESIGN));
        turns.retain(|turn| self.first.is_none() || turn.moves().next() == self.first);
        turns
    }
}
