//! The sizes of a network, and where each of its float weights lies in one flat list.
//!
//! The features that hold select rows of 16-bit weights, which are summed. The sums come in blocks.
//! They are clipped to 0..1, and the first half of a block is multiplied by the second, which suits
//! chances that compound. These pairs feed one of the heads, chosen by the number of pieces, which has
//! a hidden layer and the outputs. They also feed the policy, if there is one: its layer gives
//! weights for the clipped sum of a move's rows, and that gives the move's logit.

use std::ops::Range;

use super::moves::MOVE_FEATURES;
use crate::game::Position;

/// Twelve AVX2 registers, so the sums of a block never leave them while rows are added.
pub const BLOCK: usize = 192;
pub const PAIRS: usize = BLOCK / 2;
pub const MOST_BLOCKS: usize = 4;
pub const MOST_HEADS: usize = 8;
pub const HIDDEN: usize = 32;
/// From the mover on: four of points to come, four of odds to win, and the weight of a point.
pub const OUTPUTS: usize = 9;

/// Which of the threats in two moves a network is told of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize, serde::Deserialize))]
pub enum FeatureSet {
    /// All of them, which suits a turn of two moves. The nets of versions 1 and 2 have these.
    #[default]
    Full,
    /// None to a pawn, and none for which an officer must stop where it is attacked. Those are a third of the
    /// features that a move changes, and tell little where a turn is one move.
    Lean,
}

impl FeatureSet {
    pub const ALL: [Self; 2] = [Self::Full, Self::Lean];

    /// Stands for the meaning of all features, of a position and of a move. It is the CRC-32 of those of some
    /// sample games, which a test works out again.
    pub const fn hash(self) -> u32 {
        match self {
            Self::Full => 0x5dbb_f0f7,
            Self::Lean => 0xe2a0_49aa,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub features: FeatureSet,
    pub blocks: usize,
    pub heads: usize,
    pub has_policy: bool,
}

/// The place of a dense layer in the list: its weights by input, and then its biases.
#[derive(Clone, Copy)]
pub struct Span {
    start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Span {
    pub fn weights(self) -> Range<usize> {
        self.start..self.start + self.inputs * self.outputs
    }

    pub fn biases(self) -> Range<usize> {
        self.weights().end..self.weights().end + self.outputs
    }
}

impl Shape {
    /// The shape of every network in version 1 of the net file.
    pub const FIRST: Self =
        Self { features: FeatureSet::Full, blocks: 1, heads: 1, has_policy: false };

    /// The heads have equal shares of the counts of living pieces from 0 to 32.
    #[inline(always)]
    pub fn head_for(self, position: &Position) -> usize {
        position.living().len() * self.heads / 33
    }

    pub fn hidden(self, head: usize) -> Span {
        let inputs = self.blocks * PAIRS;
        let start = head * ((inputs + 1) * HIDDEN + (HIDDEN + 1) * OUTPUTS);
        Span { start, inputs, outputs: HIDDEN }
    }

    pub fn output(self, head: usize) -> Span {
        Span { start: self.hidden(head).biases().end, inputs: HIDDEN, outputs: OUTPUTS }
    }

    pub fn policy(self) -> Span {
        self.hidden(self.heads)
    }

    /// A row of [`HIDDEN`] weights for each feature of a move.
    pub fn move_rows(self) -> Range<usize> {
        let start = self.policy().biases().end;
        start..start + MOVE_FEATURES * HIDDEN
    }

    /// The length of the list.
    pub fn floats(self) -> usize {
        if self.has_policy { self.move_rows().end } else { self.policy().start }
    }
}
