//! How a game is expected to end.

use super::Seat;
use crate::eval;

/// How a game is expected to end for each seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast(pub(super) eval::Forecast);

impl Forecast {
    /// The seat's expected final points.
    pub fn points(&self, seat: Seat) -> f32 {
        self.0.points[seat.index()]
    }

    /// Those points less the mean of the other three, which is what the engine plays for
    /// where places do not count.
    pub fn lead(&self, seat: Seat) -> f32 {
        self.0.lead(seat.inner())
    }

    /// The seat's chance of first place, from 0 to 1. A tie counts as a share.
    pub fn win_chance(&self, seat: Seat) -> f32 {
        self.0.wins[seat.index()]
    }

    /// The seat's expected place, from 1 to 4, in a variant whose players play for that.
    pub fn place(&self, seat: Seat) -> Option<f32> {
        Some(self.0.places[seat.index()]).filter(|&place| place > 0.0)
    }
}
