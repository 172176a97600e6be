//! The turns of one position, for all its rolls at once.
//!
//! A single move serves four rolls and the pass serves ten, so each is looked at once and marked
//! with the rolls that allow it. Turns that lead to the same position are merged.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Objective;
use super::mcts::FullLooks;
use super::tuning::PRESUMED_WIN_DOUBT;
use crate::endgame::{Solution, Solved, presumed_win};
use crate::eval::{Evaluator, Forecast};
use crate::game::{PartialTurn, Position, Roll, RollSet, Turn};
use crate::profile::Filter;

/// A turn, and what is known of the position after it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub turn: Turn,
    pub rolls: RollSet,
    /// The key of the position after the turn.
    pub key: u64,
    pub forecast: Forecast,
    /// How much the mover likes the forecast.
    pub score: f32,
    /// The rolls for which the search follows it further.
    pub followed: RollSet,
}

impl Candidate {
    /// Best first. Ties go by key, so that the order in which turns are met does not matter.
    #[inline(always)]
    pub fn order(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then(self.key.cmp(&other.key))
    }
}

/// Lists candidates. It keeps one stack of them for a whole line of positions, so that a search
/// allocates nothing per node.
pub struct Candidates {
    pub evaluator: Box<dyn Evaluator>,
    /// The endings that are known, if the search makes use of any.
    pub solved: Option<Arc<Solved>>,
    pub stack: Vec<Candidate>,
    pub full_looks: FullLooks,
    /// Open addressing by key: one more than a candidate's place in the list being made, or 0.
    seen: Box<[u16; SEEN_SLOTS]>,
    /// Positions looked at since the count was last taken.
    pub nodes: u64,
    /// Whether the list being made has a turn, from which the evaluator can update the others.
    has_sibling: bool,
}

/// More than any position has turns: under 50 first moves, each with under 60 second ones.
const SEEN_SLOTS: usize = 4096;

impl Candidates {
    pub fn new(evaluator: Box<dyn Evaluator>) -> Self {
        let (stack, seen) = (Vec::with_capacity(SEEN_SLOTS), Box::new([0; SEEN_SLOTS]));
        let full_looks = FullLooks::new();
        Self { evaluator, solved: None, stack, full_looks, seen, nodes: 0, has_sibling: false }
    }

    pub fn reset(&mut self) {
        self.stack.clear();
        self.full_looks.clear();
        self.nodes = 0;
    }

    /// Starts the list of another position, and says where on the stack.
    pub fn begin(&mut self) -> usize {
        self.has_sibling = false;
        self.stack.len()
    }

    /// Prepares for evaluating many moves of a position. The evaluator then updates each from the position
    /// after a pass, which is one move away, and not from the first of them, which is two.
    pub fn begin_from_pass(&mut self, position: &Position) {
        let passed = position.after(Turn::PASS);
        self.has_sibling = !passed.is_over();
        if self.has_sibling {
            self.evaluator.estimate(&passed);
        }
    }

    /// The result of a position that is finished, claimed or solved.
    #[inline(always)]
    pub fn known(&self, position: &Position) -> Option<Solution> {
        let decided = Forecast::decided(position).map(Solution::decided);
        decided.or_else(|| self.solved.as_ref()?.probe(position))
    }

    /// The evaluation's forecast for a position, mended by what is known of such endings.
    #[inline(always)]
    pub fn informed(&self, position: &Position, estimate: Forecast) -> Forecast {
        let won = self.solved.as_ref().and_then(|_| presumed_win(position));
        won.map_or(estimate, |won| won.plus(PRESUMED_WIN_DOUBT, &estimate.plus(-1.0, &won)))
    }

    /// The static forecast for a position after a turn of the list being made.
    #[inline(always)]
    pub fn evaluate(&mut self, next: &Position) -> Forecast {
        let has_sibling = std::mem::replace(&mut self.has_sibling, true);
        self.nodes += 1;
        if let Some(result) = self.known(next) {
            return result.forecast;
        }
        let estimate = match has_sibling {
            true => self.evaluator.estimate_sibling(next),
            false => self.evaluator.estimate(next),
        };
        self.informed(next, estimate)
    }

    /// Pushes a turn with its static forecast, and returns the mover's score for it.
    #[inline(always)]
    pub fn push(&mut self, partial: &PartialTurn, objective: Objective) -> f32 {
        let next = partial.end();
        let forecast = self.evaluate(&next);
        let score = objective.score(&forecast, partial.seat());
        let (turn, rolls, followed) = (partial.turn(), partial.rolls(), RollSet::EMPTY);
        self.stack.push(Candidate { turn, rolls, key: next.key(), forecast, score, followed });
        score
    }

    /// Pushes every turn that `roll` allows and that leads to a position of its own, with its
    /// static forecast. Of equal turns, the one with the fewest moves stands for all.
    pub fn list_all(&mut self, position: &Position, roll: Roll, objective: Objective) {
        let base = self.begin();
        self.seen.fill(0);
        position.begin(roll).for_each_turn(|partial| {
            let (turn, rolls, key) = (partial.turn(), partial.rolls(), partial.end().key());
            let mut slot = key as usize % SEEN_SLOTS;
            while let Some(place) = usize::from(self.seen[slot]).checked_sub(1) {
                let twin = &mut self.stack[base + place];
                if twin.key == key {
                    twin.rolls = twin.rolls.union(rolls);
                    if turn.moves().count() < twin.turn.moves().count() {
                        twin.turn = turn;
                    }
                    return;
                }
                slot = (slot + 1) % SEEN_SLOTS;
            }
            self.push(partial, objective);
            self.seen[slot] = (self.stack.len() - base) as u16;
        });
    }
}

/// The best of the candidates that a roll allows. Every roll allows some turn.
#[inline(always)]
pub fn best_for(candidates: &[Candidate], roll: Roll) -> &Candidate {
    let allowed = candidates.iter().filter(|candidate| candidate.rolls.contains(roll));
    allowed.min_by(|a, b| a.order(b)).expect("an unfinished game has a turn for every roll")
}

/// Marks the best few candidates for a roll as followed. They must be sorted, best first.
#[inline(always)]
pub fn follow(candidates: &mut [Candidate], roll: Roll, filter: Filter) {
    let allowed = candidates.iter_mut().filter(|candidate| candidate.rolls.contains(roll));
    let (mut best, mut last_key) = (f32::MIN, None);
    let distinct =
        allowed.filter(|candidate| last_key.replace(candidate.key) != Some(candidate.key));
    for candidate in distinct.take(filter.most) {
        best = best.max(candidate.score);
        if candidate.score < best - filter.margin {
            break;
        }
        candidate.followed = candidate.followed.union(RollSet::of(roll));
    }
}
