//! The search in which the other three seats unite against the root's: one number, with
//! alpha-beta at the turns and Star1 (Ballard, 1983) at the throws.

use std::ops::Range;

use super::Objective;
use super::candidates::{Candidates, follow};
use super::context::Context;
use super::control::Stopped;
use super::transposition::{Bound, Entry};
use crate::eval::{Forecast, LEAD_TIE_BREAK, PLACE_TIE_BREAK, POINTS_PER_PLACE, POINTS_PER_WIN};
use crate::game::{Position, Roll, Seat, Turn, lead};
use crate::profile::Filter;

/// The root seat's score. Outside the window it is only a bound, and the forecast means nothing.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub score: f32,
    pub forecast: Forecast,
}

/// Only scores strictly between alpha and beta need be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: f32,
    beta: f32,
}

/// The value on the position after a turn of the root, `depth` turns further on. A score at or
/// below `alpha` is only an upper bound.
pub fn value(
    context: &Context<'_>,
    position: &Position,
    depth: u32,
    alpha: f32,
) -> Result<Value, Stopped> {
    let mut search =
        Paranoid { context, candidates: &mut context.candidates(), horizon: depth + 1 };
    search.before_throw(position, depth, Window { alpha, beta: f32::INFINITY })
}

struct Paranoid<'a, 'b> {
    context: &'a Context<'b>,
    candidates: &'a mut Candidates,
    /// The turns from the root to the leaves.
    horizon: u32,
}

impl Paranoid<'_, '_> {
    fn value(&self, forecast: Forecast) -> Value {
        Value {
            score: self.context.objective(self.context.seat).score(&forecast, self.context.seat),
            forecast,
        }
    }

    fn before_throw(
        &mut self,
        position: &Position,
        depth: u32,
        window: Window,
    ) -> Result<Value, Stopped> {
        if let Some(result) = Forecast::decided(position) {
            return Ok(self.value(result));
        }
        self.context.control.reach(self.horizon - depth + 1);
        let key = self.context.key(position);
        let known = self.context.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth == depth && window.accepts(entry)) {
            self.context.control.reach(self.horizon);
            return Ok(Value { score: entry.score, forecast: entry.forecast });
        }
        let candidates = self.expand(position, depth, known.map(|entry| entry.turn))?;
        let (value, bound, turn) = self.star1(position, depth, window, &candidates)?;
        self.candidates.stack.truncate(candidates.start);
        let Value { score, forecast } = value;
        self.context.table.put(key, Entry { depth, forecast, score, bound, turn });
        Ok(value)
    }

    /// Pushes the turns, likeliest first, and marks those to follow.
    fn expand(
        &mut self,
        position: &Position,
        depth: u32,
        hint: Option<Turn>,
    ) -> Result<Range<usize>, Stopped> {
        let base = self.candidates.stack.len();
        self.context.generate(self.candidates, position)?;
        let sign = self.sign(position.seat());
        for index in base..self.candidates.stack.len() {
            self.candidates.stack[index].score =
                sign * self.value(self.candidates.stack[index].forecast).score;
        }
        let candidates = &mut self.candidates.stack[base..];
        candidates.sort_unstable_by(|a, b| a.order(b));
        let variant = position.variant();
        // At the last turn the static scores are the values, so only the best counts.
        let filter = if depth == 1 { Filter { most: 1, margin: 0.0 } } else { Filter::ALL };
        variant.rules().rolls.iter().for_each(|&(roll, _)| follow(candidates, roll, filter));
        if let Some(index) = candidates.iter().position(|candidate| Some(candidate.turn) == hint) {
            candidates[..=index].rotate_right(1);
        }
        Ok(base..self.candidates.stack.len())
    }

    /// Sums over the rolls, and gives up once no outcome of the rest can bring the sum into the
    /// window.
    fn star1(
        &mut self,
        position: &Position,
        depth: u32,
        window: Window,
        candidates: &Range<usize>,
    ) -> Result<(Value, Bound, Turn), Stopped> {
        let (lowest, highest) = self.score_range(position);
        let rolls = position.rules().rolls;
        let mut sum = Value { score: 0.0, forecast: Forecast::default() };
        let mut last_turn = Turn::PASS;
        for (index, &(roll, chance)) in rolls.iter().enumerate() {
            let rest: f32 = rolls[index + 1..].iter().map(|(_, chance)| chance).sum();
            let alpha = (window.alpha - sum.score - rest * highest) / chance;
            let beta = (window.beta - sum.score - rest * lowest) / chance;
            let (best, turn) =
                self.after_throw(position, roll, depth, Window { alpha, beta }, candidates)?;
            sum.score += chance * best.score;
            sum.forecast = sum.forecast.plus(chance, &best.forecast);
            last_turn = turn;
            // The clamps keep rounding from moving a bound into the window.
            if best.score <= alpha {
                let score = (sum.score + rest * highest).min(window.alpha);
                return Ok((Value { score, ..sum }, Bound::AtMost, turn));
            }
            if best.score >= beta {
                let score = (sum.score + rest * lowest).max(window.beta);
                return Ok((Value { score, ..sum }, Bound::AtLeast, turn));
            }
        }
        Ok((sum, Bound::Exact, last_turn))
    }

    fn after_throw(
        &mut self,
        position: &Position,
        roll: Roll,
        depth: u32,
        mut window: Window,
        candidates: &Range<usize>,
    ) -> Result<(Value, Turn), Stopped> {
        let sign = self.sign(position.seat());
        let mut best =
            (Value { score: -sign * f32::INFINITY, forecast: Forecast::default() }, Turn::PASS);
        for index in candidates.clone() {
            let candidate = self.candidates.stack[index];
            if !candidate.followed.contains(roll) {
                continue;
            }
            let value = match depth {
                1 => self.value(candidate.forecast),
                _ => self.before_throw(&position.after(candidate.turn), depth - 1, window)?,
            };
            if sign * value.score > sign * best.0.score {
                best = (value, candidate.turn);
            }
            if sign > 0.0 {
                window.alpha = window.alpha.max(value.score);
            } else {
                window.beta = window.beta.min(value.score);
            }
            if window.alpha >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// 1 if the seat raises the score, and -1 if it lowers it.
    fn sign(&self, seat: Seat) -> f32 {
        if seat == self.context.seat { 1.0 } else { -1.0 }
    }

    /// The lowest and the highest score that any later position can have.
    fn score_range(&self, position: &Position) -> (f32, f32) {
        let root = self.context.seat;
        let lead_if_all_goes_to_root = |to_root: bool| {
            let points = Seat::ALL.map(|seat| match (seat == root) == to_root {
                true => f32::from(position.most_points(seat)),
                false => f32::from(position.points()[seat.index()]),
            });
            lead(points, root)
        };
        let (lowest, highest) = (lead_if_all_goes_to_root(false), lead_if_all_goes_to_root(true));
        match self.context.objective(root) {
            Objective::Auto | Objective::Lead => (lowest, highest),
            Objective::Place => {
                let reach = 1.5 * POINTS_PER_PLACE;
                (PLACE_TIE_BREAK * lowest - reach, PLACE_TIE_BREAK * highest + reach)
            }
            Objective::Win => (LEAD_TIE_BREAK * lowest, POINTS_PER_WIN + LEAD_TIE_BREAK * highest),
        }
    }
}

impl Window {
    /// Whether an entry's score can stand for a search with this window.
    fn accepts(&self, entry: &Entry) -> bool {
        match entry.bound {
            Bound::Exact => true,
            Bound::AtLeast => entry.score >= self.beta,
            Bound::AtMost => entry.score <= self.alpha,
        }
    }
}
