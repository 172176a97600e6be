//! The search in which every seat plays for itself: max^n over forecasts, with chance nodes.
//!
//! An exact search follows every turn for every roll. A selective one follows only the best few
//! turns, and below the first throw only a sample of the rolls. The rolls that are left out still
//! count at their static value; the sample only estimates how wrong those values are, which is a
//! far smaller number than the luck of the dice.

use arrayvec::ArrayVec;

use super::control::Stopped;
use super::survey::{Candidate, Surveyor, best_for, follow};
use super::table::{Bound, Entry};
use super::tree::Tree;
use super::tuning::{Filter, SHARED_DEPTH, reply_filter, sampled_rolls};
use crate::eval::Forecast;
use crate::game::{Position, Roll, RollSet, Turn, mix};

/// A position before its throw, and how it is to be searched.
#[derive(Clone, Copy)]
struct Node<'a> {
    position: &'a Position,
    /// Turns still to search, at least one.
    depth: u32,
    /// Turns since the root.
    ply: u32,
    /// Picks the sample of rolls; 0 follows them all. It depends on the rolls that led here and
    /// not on the turns, so that all turns of the root are judged by the same dice.
    sample: u64,
}

/// How a node's value is made up from its candidates.
struct Plan {
    /// The part that the static forecasts settle.
    base: Forecast,
    /// The rolls that are followed, each with the weight of its best searched forecast.
    rolls: ArrayVec<(Roll, f32), 10>,
    /// The best turn for the last roll, by its static forecast.
    turn: Turn,
}

/// The forecast for the position after a turn of the root, `depth` turns further on.
pub fn value(tree: &Tree<'_>, position: &Position, depth: u32) -> Result<Forecast, Stopped> {
    shared(tree, Node { position, depth, ply: 1, sample: 0 })
}

/// Searches near the root, where each followed turn is work that another thread may take.
fn shared(tree: &Tree<'_>, node: Node<'_>) -> Result<Forecast, Stopped> {
    let has_dice = node.position.variant().has_dice();
    if !tree.is_shared() || node.depth < SHARED_DEPTH[usize::from(has_dice)] {
        return alone(tree, &mut tree.surveyor(), node);
    }
    if let Some(known) = node.known(tree) {
        return Ok(known);
    }
    let (plan, mut branches) = {
        let mut surveyor = tree.surveyor();
        let base = surveyor.stack.len();
        let plan = node.expand(tree, &mut surveyor)?;
        (plan, surveyor.stack.drain(base..).map(Ok).collect::<Vec<_>>())
    };
    tree.for_each(&mut branches, |branch| {
        *branch = branch.and_then(|turn| node.deepen(tree, turn, |child| shared(tree, child)));
    });
    Ok(node.conclude(tree, &plan, &branches.into_iter().collect::<Result<Vec<_>, _>>()?))
}

fn alone(tree: &Tree<'_>, surveyor: &mut Surveyor, node: Node<'_>) -> Result<Forecast, Stopped> {
    if let Some(known) = node.known(tree) {
        return Ok(known);
    }
    let base = surveyor.stack.len();
    let plan = node.expand(tree, surveyor)?;
    for index in base..surveyor.stack.len() {
        let turn = surveyor.stack[index];
        surveyor.stack[index] = node.deepen(tree, turn, |child| alone(tree, surveyor, child))?;
    }
    let forecast = node.conclude(tree, &plan, &surveyor.stack[base..]);
    surveyor.stack.truncate(base);
    Ok(forecast)
}

impl Node<'_> {
    fn key(&self, tree: &Tree<'_>) -> u64 {
        tree.key(self.position) ^ if self.depth > 1 { self.sample } else { 0 }
    }

    fn known(&self, tree: &Tree<'_>) -> Option<Forecast> {
        if self.position.is_over() {
            return Some(Forecast::settled(self.position));
        }
        tree.control.reach(self.ply + 1);
        let entry = tree.table.get(self.key(tree)).filter(|entry| entry.depth == self.depth)?;
        tree.control.reach(self.ply + self.depth);
        Some(entry.forecast)
    }

    /// Pushes the turns to follow, and says how their values will count.
    fn expand(&self, tree: &Tree<'_>, surveyor: &mut Surveyor) -> Result<Plan, Stopped> {
        let base = surveyor.stack.len();
        tree.survey(surveyor, self.position)?;
        let candidates = &mut surveyor.stack[base..];
        let variant = self.position.variant();
        let filter = match tree.settings.selective {
            true => reply_filter(variant.has_dice(), self.depth),
            false => Filter::ALL,
        };
        if self.depth > 1 {
            candidates.sort_unstable_by(Candidate::order);
        }
        let mut plan = Plan { base: Forecast::default(), rolls: ArrayVec::new(), turn: Turn::PASS };
        for (&(roll, chance), weight) in variant.rolls().iter().zip(self.weights()) {
            let best = best_for(candidates, roll);
            (plan.base, plan.turn) = (plan.base.plus(chance - weight, &best.forecast), best.turn);
            if weight > 0.0 {
                plan.rolls.push((roll, weight));
                follow(candidates, roll, filter);
            }
        }
        let mut end = base;
        for index in base..surveyor.stack.len() {
            if surveyor.stack[index].followed != RollSet::EMPTY {
                surveyor.stack[end] =
                    Candidate { rolls: surveyor.stack[index].followed, ..surveyor.stack[index] };
                end += 1;
            }
        }
        surveyor.stack.truncate(end);
        Ok(plan)
    }

    /// The weight with which each roll is followed. A sample takes evenly spaced points from the
    /// line of chances, so a roll's weight is on average its chance.
    fn weights(&self) -> impl Iterator<Item = f32> {
        let rolls = self.position.variant().rolls();
        let count = sampled_rolls(self.depth) as f32;
        let sampled = self.sample != 0 && count < rolls.len() as f32;
        let mut edge = (self.sample >> 48) as f32 / 65536.0;
        let followed = self.depth > 1;
        rolls.iter().map(move |&(_, chance)| {
            let before = edge.floor();
            edge += chance * count;
            match (followed, sampled) {
                (false, _) => 0.0,
                (true, false) => chance,
                (true, true) => (edge.floor() - before) / count,
            }
        })
    }

    /// A candidate with the value that `search` finds for the position after it.
    fn deepen(
        &self,
        tree: &Tree<'_>,
        candidate: Candidate,
        search: impl FnOnce(Node<'_>) -> Result<Forecast, Stopped>,
    ) -> Result<Candidate, Stopped> {
        let (seat, position) = (self.position.seat(), &self.position.after(candidate.turn));
        let samples = tree.settings.selective && position.variant().has_dice();
        let first_roll = candidate.rolls.first().map_or(0, Roll::index) as u64;
        let sample = if samples { mix(self.sample ^ first_roll) } else { 0 };
        let forecast = search(Node { position, depth: self.depth - 1, ply: self.ply + 1, sample })?;
        Ok(Candidate { forecast, score: tree.objective(seat).score(&forecast, seat), ..candidate })
    }

    fn conclude(&self, tree: &Tree<'_>, plan: &Plan, searched: &[Candidate]) -> Forecast {
        let (mut forecast, mut turn) = (plan.base, plan.turn);
        for &(roll, weight) in &plan.rolls {
            let best = best_for(searched, roll);
            (forecast, turn) = (forecast.plus(weight, &best.forecast), best.turn);
        }
        let entry = Entry { depth: self.depth, forecast, score: 0.0, bound: Bound::Exact, turn };
        tree.table.put(self.key(tree), entry);
        forecast
    }
}
