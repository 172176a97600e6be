//! How a game is expected to end.

use std::array::from_fn;

use super::Calibration;
use super::bounds::Bounds;
use super::math::{exp, larger, logistic};
use crate::game::{Position, Rules, Seat, lead, places, win_shares};

/// Each seat's expected final points, its chance to win and its expected place, by [`Seat::index`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub points: [f32; 4],
    pub wins: [f32; 4],
    /// From 1 to 4 where the rules count places, and else zero.
    pub places: [f32; 4],
}

impl Forecast {
    /// The result if the game ended as it stands.
    pub fn settled(position: &Position) -> Self {
        Self::of_result(position.rules(), position.points())
    }

    /// That of a game that ends with these points.
    pub fn of_result(rules: &Rules, points: [u16; 4]) -> Self {
        let places = if rules.counts_places { places(points) } else { [0.0; 4] };
        Self { points: points.map(f32::from), wins: win_shares(points), places }
    }

    /// The result, if the game is over or the mover can claim it.
    #[inline(always)]
    pub fn decided(position: &Position) -> Option<Self> {
        match position.is_over() {
            true => Some(Self::settled(position)),
            false => position.claim().map(|end| Self::settled(&end)),
        }
    }

    /// The forecast with these points, in which each seat finishes ahead of another by the difference of
    /// their `logits`.
    #[inline(always)]
    pub fn from_logits(
        position: &Position,
        bounds: &Bounds,
        points: [f32; 4],
        logits: [f32; 4],
        calibration: Calibration,
    ) -> Self {
        let raised = |power: f32| logits.map(|logit| power * logit);
        let places = match position.rules().counts_places {
            true => bounds.places(raised(calibration.places)),
            false => [0.0; 4],
        };
        Self { points, wins: bounds.wins(odds(raised(calibration.wins))), places }
    }

    /// The expected place. Where the rules count none, it is guessed from the gaps in the points.
    #[inline(always)]
    pub fn place(&self, seat: Seat) -> f32 {
        const POINTS_PER_LOGIT: f32 = 3.0;
        let own = self.points[seat.index()];
        let ahead = |other: &f32| logistic((other - own) / POINTS_PER_LOGIT);
        match self.places[seat.index()] {
            0.0 => 0.5 + self.points.iter().map(ahead).sum::<f32>(),
            place => place,
        }
    }

    /// What a seat plays for under these rules, and wants more of: its lead, or else its place negated.
    pub fn merit(&self, rules: &Rules, seat: Seat) -> f32 {
        if rules.counts_places { -self.places[seat.index()] } else { self.lead(seat) }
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
            places: from_fn(|seat| self.places[seat] + weight * other.places[seat]),
        }
    }

    #[inline(always)]
    pub fn times(&self, factor: f32) -> Self {
        let scaled = |numbers: [f32; 4]| numbers.map(|number| factor * number);
        Self { points: scaled(self.points), wins: scaled(self.wins), places: scaled(self.places) }
    }

    /// The nearest forecast that can come true, for a sum of sampled corrections that overshot.
    pub fn within_reason(&self, position: &Position) -> Self {
        if let Some(result) = Self::decided(position) {
            return result;
        }
        let to_come = from_fn(|seat| self.points[seat] - f32::from(position.points()[seat]));
        let bounds = Bounds::of(position);
        Self { points: bounds.points(to_come), wins: bounds.wins(self.wins), places: self.places }
    }
}

/// Odds from their logarithms, the highest being 1.
#[inline(always)]
fn odds(logits: [f32; 4]) -> [f32; 4] {
    let top = larger(larger(logits[0], logits[1]), larger(logits[2], logits[3]));
    let mut odds = [0.0; 4];
    for seat in 0..4 {
        odds[seat] = exp(logits[seat] - top);
    }
    odds
}
