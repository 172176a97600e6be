//! Simulations, and their mean.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{MOST_EDGES, Node};
use crate::eval::Forecast;
use crate::game::{Position, Roll, Turn};
use crate::search::candidates::{Candidate, Candidates};
use crate::search::context::Context;
use crate::search::control::Stopped;
use crate::search::limits::MAX_DEPTH;
use crate::search::tuning::{
    EXHAUSTING_SIMULATIONS, POOLED_SIMULATIONS, SHARED_SIMULATIONS, simulations,
};

/// The mean forecast of the simulations that `depth` calls for, from the position after a turn of the root.
pub fn value(context: &Context<'_>, position: &Position, depth: u32) -> Result<Forecast, Stopped> {
    mean(context, position, simulations(depth))
}

/// One mean of an earlier forecast and a new one, each with the depth that it is from.
pub fn pooled((old, old_depth): (&Forecast, u32), (new, depth): (&Forecast, u32)) -> Forecast {
    let old_weight = POOLED_SIMULATIONS * simulations(old_depth) as f32;
    let share = old_weight / (old_weight + simulations(depth) as f32);
    new.plus(share, &old.plus(-1.0, new))
}

/// Whether the simulations to `depth`, just done, were many and all ran to the end of the game.
pub fn is_exhausted(context: &Context<'_>, depth: u32) -> bool {
    !context.has_grown.swap(false, Relaxed) && simulations(depth) >= EXHAUSTING_SIMULATIONS
}

/// The move that was visited most from a position.
pub fn favourite(context: &Context<'_>, position: &Position) -> Option<Turn> {
    Node::find(context.table, context.key(position)).map(|node| node.favourite())
}

/// Halving keeps the sum exact enough for any count, and gives idle threads work to take.
fn mean(context: &Context<'_>, position: &Position, count: u64) -> Result<Forecast, Stopped> {
    if count <= SHARED_SIMULATIONS {
        let candidates = &mut *context.candidates();
        return (0..count).try_fold(Forecast::default(), |sum, _| {
            Ok(sum.plus(1.0 / count as f32, &simulate(context, candidates, position, 1)?))
        });
    }
    let mut halves = [count / 2, count - count / 2].map(|simulations| (simulations, Err(Stopped)));
    context.pool.for_each(&mut halves, |(simulations, found)| {
        *found = context.control.check(0).and_then(|()| mean(context, position, *simulations));
    });
    halves.into_iter().try_fold(Forecast::default(), |sum, (simulations, found)| {
        Ok(sum.plus(simulations as f32 / count as f32, &found?))
    })
}

/// Goes down from a position that is `ply` turns from the root, and returns what it ends in.
fn simulate(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    ply: u32,
) -> Result<Forecast, Stopped> {
    candidates.nodes += 1;
    if position.is_over() {
        context.control.check(std::mem::take(&mut candidates.nodes))?;
        return Ok(Forecast::settled(position));
    }
    context.control.reach(ply + 1);
    let (key, seat) = (context.key(position), position.seat());
    if let Some(node) = Node::find(context.table, key).filter(|_| ply + 1 < MAX_DEPTH) {
        let (edge, turn) = node.choose();
        // Another thread may just have put another position's moves there.
        if let Ok(next) = position.play(Roll::FREE, turn) {
            let forecast = simulate(context, candidates, &next, ply + 1)?;
            node.record(edge, context.objective(seat).score(&forecast, seat));
            return Ok(forecast);
        }
    }
    if !context.has_grown.load(Relaxed) {
        context.has_grown.store(true, Relaxed);
    }
    let base = candidates.stack.len();
    context.generate(candidates, position)?;
    let listed = &mut candidates.stack[base..];
    listed.sort_unstable_by(Candidate::order);
    Node::insert(context.table, key, &listed[..listed.len().min(MOST_EDGES)]);
    let forecast = listed[0].forecast;
    candidates.stack.truncate(base);
    Ok(forecast)
}
