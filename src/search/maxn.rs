//! The search in which every seat plays for itself: max^n over forecasts, with chance nodes.
//!
//! An exact search follows every turn for every roll. A selective one follows only the best few
//! turns, and below the first throw only a sample of the rolls. The rolls that are left out still
//! count at their static value; the sample only estimates how wrong those values are, which is a
//! far smaller number than the luck of the dice.

use arrayvec::ArrayVec;

use super::candidates::{Candidate, Candidates, best_for, follow};
use super::context::Context;
use super::control::Stopped;
use super::transposition::{Bound, Entry};
use crate::eval::Forecast;
use crate::game::{Position, Roll, RollSet, Turn, mix};
use crate::profile::Filter;

/// A position before its throw, and how it is to be searched.
#[derive(Clone, Copy)]
struct ChanceNode<'a> {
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
struct Expansion {
    /// The part that the static forecasts settle.
    base: Forecast,
    /// The rolls that are followed, each with the weight of its best searched forecast.
    rolls: ArrayVec<(Roll, f32), 10>,
    /// The best turn for the last roll, by its static forecast.
    turn: Turn,
}

/// The forecast for the position after a turn of the root, `depth` turns further on.
pub fn value(context: &Context<'_>, position: &Position, depth: u32) -> Result<Forecast, Stopped> {
    shared(context, ChanceNode { position, depth, ply: 1, sample: 0 })
}

/// Searches near the root, where each followed turn is work that another thread may take.
fn shared(context: &Context<'_>, node: ChanceNode<'_>) -> Result<Forecast, Stopped> {
    if context.pool.threads() == 1 || node.depth < context.profile.shared_depth {
        return alone(context, &mut context.candidates(), node);
    }
    let (expansion, mut branches) = {
        let mut candidates = context.candidates();
        if let Some(known) = node.known(context, &candidates) {
            return Ok(known);
        }
        let base = candidates.stack.len();
        let expansion = node.expand(context, &mut candidates)?;
        (expansion, candidates.stack.drain(base..).map(Ok).collect::<Vec<_>>())
    };
    context.pool.for_each(&mut branches, |branch| {
        *branch =
            branch.and_then(|turn| node.deepen(context, turn, |child| shared(context, child)));
    });
    Ok(node.conclude(context, &expansion, &branches.into_iter().collect::<Result<Vec<_>, _>>()?))
}

fn alone(
    context: &Context<'_>,
    candidates: &mut Candidates,
    node: ChanceNode<'_>,
) -> Result<Forecast, Stopped> {
    if let Some(known) = node.known(context, candidates) {
        return Ok(known);
    }
    let base = candidates.stack.len();
    let expansion = node.expand(context, candidates)?;
    for index in base..candidates.stack.len() {
        let turn = candidates.stack[index];
        candidates.stack[index] =
            node.deepen(context, turn, |child| alone(context, candidates, child))?;
    }
    let forecast = node.conclude(context, &expansion, &candidates.stack[base..]);
    candidates.stack.truncate(base);
    Ok(forecast)
}

impl ChanceNode<'_> {
    fn key(&self, context: &Context<'_>) -> u64 {
        context.key(self.position) ^ if self.depth > 1 { self.sample } else { 0 }
    }

    fn known(&self, context: &Context<'_>, candidates: &Candidates) -> Option<Forecast> {
        if let Some(result) = candidates.known(self.position) {
            return Some(result.forecast);
        }
        context.control.reach(self.ply + 1);
        let entry =
            context.table.get(self.key(context)).filter(|entry| entry.depth == self.depth)?;
        context.control.reach(self.ply + self.depth);
        Some(entry.forecast)
    }

    /// Pushes the turns to follow, and says how their values will count.
    fn expand(
        &self,
        context: &Context<'_>,
        candidates: &mut Candidates,
    ) -> Result<Expansion, Stopped> {
        let base = candidates.stack.len();
        context.generate(candidates, self.position)?;
        let listed = &mut candidates.stack[base..];
        let variant = self.position.variant();
        let filter = match context.settings.selective {
            true => (context.profile.reply_filter)(self.depth).widened(context.params.reply_width),
            false => Filter::ALL,
        };
        if self.depth > 1 {
            listed.sort_unstable_by(Candidate::order);
        }
        let mut expansion =
            Expansion { base: Forecast::default(), rolls: ArrayVec::new(), turn: Turn::PASS };
        for (&(roll, chance), weight) in variant.rules().rolls.iter().zip(self.weights(context)) {
            let best = best_for(listed, roll);
            (expansion.base, expansion.turn) =
                (expansion.base.plus(chance - weight, &best.forecast), best.turn);
            if weight > 0.0 {
                expansion.rolls.push((roll, weight));
                follow(listed, roll, filter);
            }
        }
        let mut end = base;
        for index in base..candidates.stack.len() {
            if candidates.stack[index].followed != RollSet::EMPTY {
                candidates.stack[end] = Candidate {
                    rolls: candidates.stack[index].followed,
                    ..candidates.stack[index]
                };
                end += 1;
            }
        }
        candidates.stack.truncate(end);
        Ok(expansion)
    }

    /// The weight with which each roll is followed. A sample takes evenly spaced points from the
    /// line of chances, so a roll's weight is on average its chance.
    fn weights(&self, context: &Context<'_>) -> impl Iterator<Item = f32> {
        let rolls = self.position.rules().rolls;
        let count = (context.params.sampled_rolls * self.depth as f32).ceil();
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
        context: &Context<'_>,
        candidate: Candidate,
        search: impl FnOnce(ChanceNode<'_>) -> Result<Forecast, Stopped>,
    ) -> Result<Candidate, Stopped> {
        let (seat, position) = (self.position.seat(), &self.position.after(candidate.turn));
        let samples = context.settings.selective && position.rules().has_dice();
        let first_roll = candidate.rolls.first().map_or(0, Roll::index) as u64;
        let sample = if samples { mix(self.sample ^ first_roll) } else { 0 };
        let forecast =
            search(ChanceNode { position, depth: self.depth - 1, ply: self.ply + 1, sample })?;
        Ok(Candidate {
            forecast,
            score: context.objective(seat).score(&forecast, seat),
            ..candidate
        })
    }

    fn conclude(
        &self,
        context: &Context<'_>,
        expansion: &Expansion,
        searched: &[Candidate],
    ) -> Forecast {
        let (mut forecast, mut turn) = (expansion.base, expansion.turn);
        for &(roll, weight) in &expansion.rolls {
            let best = best_for(searched, roll);
            (forecast, turn) = (forecast.plus(weight, &best.forecast), best.turn);
        }
        let entry = Entry { depth: self.depth, forecast, score: 0.0, bound: Bound::Exact, turn };
        context.table.put(self.key(context), entry);
        forecast
    }
}
