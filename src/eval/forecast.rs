//! How a game is expected to end.

use std::array::from_fn;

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
        let wins = self.wins.map(|chance| chance.max(0.0));
        let total: f32 = wins.iter().sum();
        let to_come = from_fn(|seat| self.points[seat] - f32::from(position.points()[seat]));
        Self { points: final_points(position, to_come), wins: wins.map(|chance| chance / total) }
    }
}

/// The points that each seat has, plus as many of those `to_come` as are possible.
#[inline(always)]
pub(super) fn final_points(position: &Position, to_come: [f32; 4]) -> [f32; 4] {
    let mut points = position.points().map(f32::from);
    for seat in Seat::ALL {
        if !position.board().army(seat).is_empty() {
            let hoped = points[seat.index()] + to_come[seat.index()].max(0.0);
            points[seat.index()] = hoped.min(position.most_points(seat).into());
        }
    }
    points
}

/// Close to e^x for x from -100 to 10, in plain arithmetic so that every machine agrees.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.clamp(-60.0, 10.0) / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    power
}

/// Chances that sum to one, from their logarithms.
#[inline(always)]
pub(super) fn softmax(logits: [f32; 4]) -> [f32; 4] {
    let top = logits[0].max(logits[1]).max(logits[2].max(logits[3]));
    let mut odds = [0.0; 4];
    for seat in 0..4 {
        odds[seat] = exp(logits[seat] - top);
    }
    let total = (odds[0] + odds[1]) + (odds[2] + odds[3]);
    [odds[0] / total, odds[1] / total, odds[2] / total, odds[3] / total]
}
