//! What every evaluation offers.

use arrayvec::ArrayVec;

use super::Forecast;
use crate::game::{MOST_MOVES, Move, Position};

/// How likely a move is to be the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prior {
    pub of: Move,
    /// The logarithm of its odds against the position's other moves.
    pub logit: f32,
}

pub type Priors = ArrayVec<Prior, MOST_MOVES>;

/// A static judge of positions. It may keep what speeds up the next position, but its answer
/// depends on the position alone.
pub trait Evaluator: Send {
    /// The forecast for an unfinished game, within the [`Bounds`](super::Bounds) of the position.
    fn estimate(&mut self, position: &Position) -> Forecast;

    /// The same, and quicker for a run of positions that are each a move or two away from the last one
    /// that `estimate` saw.
    fn estimate_sibling(&mut self, position: &Position) -> Forecast {
        self.estimate(position)
    }

    /// If it has a policy: pushes the legal moves with their logits, and gives the estimate.
    fn policy(&mut self, _: &Position, _: &mut Priors) -> Option<Forecast> {
        None
    }

    fn forecast(&mut self, position: &Position) -> Forecast {
        Forecast::decided(position).unwrap_or_else(|| self.estimate(position))
    }
}

/// Values a position by the points scored so far.
pub struct Points;

impl Evaluator for Points {
    fn estimate(&mut self, position: &Position) -> Forecast {
        Forecast::settled(position)
    }
}
