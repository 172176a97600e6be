//! What the rules still allow a game to come to.

use super::math::{larger, logistic};
use crate::game::{Position, Seat};

/// Expected places are multiples of one over this, so that 16 bits hold them exactly.
pub const PLACE_STEPS: f32 = 8192.0;

pub struct Bounds {
    /// The points that each seat has, and a score that it cannot pass.
    has: [f32; 4],
    most: [f32; 4],
    /// The most that all seats together can still score.
    at_stake: f32,
    /// The least that the winner will have.
    top: f32,
}

impl Bounds {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (has, (most, at_stake)) = (position.points().map(f32::from), position.reach());
        let top = larger(larger(has[0], has[1]), larger(has[2], has[3]));
        let top = larger(top, position.score_in_store().into());
        Self { has, most: most.map(f32::from), at_stake: at_stake.into(), top }
    }

    /// The points that each seat has, plus as many of those `to_come` as are possible.
    #[inline(always)]
    pub fn points(&self, mut to_come: [f32; 4]) -> [f32; 4] {
        for (seat, points) in to_come.iter_mut().enumerate() {
            let room = self.most[seat] - self.has[seat];
            *points = if *points < room { larger(*points, 0.0) } else { room };
        }
        if total(to_come) > self.at_stake {
            let share = self.at_stake / total(to_come);
            to_come = to_come.map(|points| share * points);
        }
        std::array::from_fn(|seat| self.has[seat] + to_come[seat])
    }

    /// Chances of first place in proportion to `odds`, for the seats that can come first.
    #[inline(always)]
    pub fn wins(&self, mut odds: [f32; 4]) -> [f32; 4] {
        for (odds, most) in odds.iter_mut().zip(self.most) {
            *odds = if most < self.top { 0.0 } else { larger(*odds, 1e-30) };
        }
        if self.most.contains(&self.top) {
            // A seat that can at best draw level comes first only together with those that lead now.
            let leaders = (0..4).filter(|&seat| self.has[seat] == self.top);
            let least = leaders.map(|seat| odds[seat]).fold(f32::MAX, f32::min);
            for seat in (0..4).filter(|&seat| self.most[seat] == self.top) {
                odds[seat] = odds[seat].min(least);
            }
        }
        let total = total(odds);
        odds.map(|odds| odds / total)
    }

    /// The expected places, if each seat that may finish ahead of another does so by the difference of
    /// their logits. A draw counts as half.
    #[inline(always)]
    pub fn places(&self, logits: [f32; 4]) -> [f32; 4] {
        const FIRST: [usize; 6] = [0, 0, 0, 1, 1, 2];
        const SECOND: [usize; 6] = [1, 2, 3, 2, 3, 3];
        // Adding this rounds a chance to a step.
        const ROUNDER: f32 = (1 << 23) as f32 / PLACE_STEPS;
        let assured = |one: usize, other: usize| {
            0.5 * (f32::from(self.has[one] > self.most[other])
                + f32::from(self.has[one] >= self.most[other]))
        };
        let mut places = [1.0; 4];
        for (one, other) in FIRST.into_iter().zip(SECOND) {
            let ahead = logistic(logits[one] - logits[other]) + ROUNDER - ROUNDER;
            let ahead = -larger(-larger(ahead, assured(one, other)), assured(other, one) - 1.0);
            places[one] += 1.0 - ahead;
            places[other] += ahead;
        }
        places
    }

    /// Whether no other seat can reach the points that this one has.
    pub fn is_certain_winner(&self, seat: Seat) -> bool {
        (1..4).all(|steps| self.most[seat.plus(steps).index()] < self.has[seat.index()])
    }
}

#[inline(always)]
fn total([a, b, c, d]: [f32; 4]) -> f32 {
    (a + c) + (b + d)
}
