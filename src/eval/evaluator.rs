//! What every evaluation offers.

use super::Forecast;
use crate::game::Position;

/// A static judge of positions. It may keep what speeds up the next position, but its answer
/// depends on the position alone.
pub trait Evaluator: Send {
    /// The forecast for an unfinished game. Each seat's points lie between those that it has and
    /// [`Position::most_points`].
    fn estimate(&mut self, position: &Position) -> Forecast;

    fn forecast(&mut self, position: &Position) -> Forecast {
        if position.is_over() { Forecast::settled(position) } else { self.estimate(position) }
    }
}

/// Values a position by the points scored so far.
pub struct Points;

impl Evaluator for Points {
    fn estimate(&mut self, position: &Position) -> Forecast {
        Forecast::settled(position)
    }
}
