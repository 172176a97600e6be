//! What the rules still allow a game to come to.

use super::math::{larger, logistic, smaller};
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
            *points = smaller(larger(*points, 0.0), room);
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
        // Adding this rounds a chance to a step.
        const ROUNDER: f32 = (1 << 23) as f32 / PLACE_STEPS;
        // The six pairs of seats fill one vector: each seat with the next, and two with the opposite.
        let firsts = |[a, b, c, d]: [f32; 4]| [a, b, c, d, a, b, c, d];
        let seconds = |[a, b, c, d]: [f32; 4]| [b, c, d, a, c, d, a, b];
        let assured = |has: f32, most: f32| match () {
            () if has > most => 1.0,
            () if has == most => 0.5,
            () => 0.0,
        };
        let [logit, has, most] = [firsts(logits), firsts(self.has), firsts(self.most)];
        let [rival_logit, rival_has, rival_most] =
            [seconds(logits), seconds(self.has), seconds(self.most)];
        let mut ahead = [0.0; 8];
        for (pair, ahead) in ahead.iter_mut().enumerate() {
            let chance = logistic(logit[pair] - rival_logit[pair]) + ROUNDER - ROUNDER;
            let chance = larger(chance, assured(has[pair], rival_most[pair]));
            *ahead = smaller(chance, 1.0 - assured(rival_has[pair], most[pair]));
        }
        // Keeps the compiler from taking the vector apart.
        let [a, b, c, d, e, f, ..] = std::hint::black_box(ahead);
        [3.0 - a + d - e, 3.0 - b + a - f, 2.0 - c + b + e, 2.0 - d + c + f]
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
