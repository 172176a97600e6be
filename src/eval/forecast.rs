//! How a game is expected to end.

use std::array::from_fn;

use super::bounds::{Bounds, larger};
use crate::game::{Position, Seat, lead};

/// Each seat's expected final points and its chance to win, by [`Seat::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub points: [f32; 4],
    pub wins: [f32; 4],
}

impl Forecast {
    /// The result if the game ended as it stands.
    pub fn settled(position: &Position) -> Self {
        Self { points: position.points().map(f32::from), wins: position.win_shares() }
    }

    #[inline(always)]
    pub fn lead(&self, seat: Seat) -> f32 {
        lead(self.points, seat)
    }

    /// This forecast plus `weight` times another.
    #[inline(always)]
    pub fn plus(&self, weight: f32, other: &Self) -> Self {
        Self {
            points: from_fn(|seat| self.points[seat] + weight * other.points[seat]),
            wins: from_fn(|seat| self.wins[seat] + weight * other.wins[seat]),
        }
    }

    /// The nearest forecast that can come true, for a sum of sampled corrections that overshot.
    pub fn within_reason(&self, position: &Position) -> Self {
        if position.is_over() {
            return Self::settled(position);
        }
        let to_come = from_fn(|seat| self.points[seat] - f32::from(position.points()[seat]));
        let bounds = Bounds::of(position);
        Self { points: bounds.points(to_come), wins: bounds.wins(self.wins) }
    }
}

/// Close to e^x for x from -100 to 10, in plain arithmetic so that every machine agrees.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.clamp(-60.0, 10.0) / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    power
}

/// Odds from their logarithms, the highest being 1.
#[inline(always)]
pub(super) fn odds(logits: [f32; 4]) -> [f32; 4] {
    let top = larger(larger(logits[0], logits[1]), larger(logits[2], logits[3]));
    let mut odds = [0.0; 4];
    for seat in 0..4 {
        odds[seat] = exp(logits[seat] - top);
    }
    odds
}
