//! Monte Carlo tree search over the evaluation, for the game without dice.
//!
//! With no dice to average out its errors, a deep max^n search trusts one narrow line in which
//! three rivals choose between near equals just as it would. This search instead walks many lines
//! and takes their mean. At each position the mover picks the move with the best mean so far, plus
//! a bonus for a good static score and few visits (PUCT). A walk ends at the first new position,
//! which it adds to the tree. The tree lives in the table, so it is shared by transposed lines, by
//! threads and by later searches, and never outgrows `Hash`.

use std::sync::atomic::Ordering::Relaxed;

use super::MAX_DEPTH;
use super::control::Stopped;
use super::fork::{Fork, MOST_BRANCHES};
use super::survey::{Candidate, Surveyor};
use super::tree::Tree;
use super::tuning::{EXHAUSTING_WALKS, POOLED_WALKS, SHARED_WALKS, walks};
use crate::eval::Forecast;
use crate::game::{Position, Roll, Turn};

/// The mean forecast of the walks that `depth` calls for, from the position after a turn of the root.
pub fn value(tree: &Tree<'_>, position: &Position, depth: u32) -> Result<Forecast, Stopped> {
    mean(tree, position, walks(depth))
}

/// One mean of an earlier forecast and a new one, each with the depth that it is from.
pub fn pooled((old, old_depth): (&Forecast, u32), (new, depth): (&Forecast, u32)) -> Forecast {
    let old_weight = POOLED_WALKS * walks(old_depth) as f32;
    let share = old_weight / (old_weight + walks(depth) as f32);
    new.plus(share, &old.plus(-1.0, new))
}

/// Whether the walks to `depth`, just done, were many and all ran to the end of the game.
pub fn is_exhausted(tree: &Tree<'_>, depth: u32) -> bool {
    !tree.has_grown.swap(false, Relaxed) && walks(depth) >= EXHAUSTING_WALKS
}

/// The move that was walked most from a position.
pub fn favourite(tree: &Tree<'_>, position: &Position) -> Option<Turn> {
    Fork::find(tree.table, tree.key(position)).map(|fork| fork.favourite())
}

/// Halving keeps the sum exact enough for any count, and gives idle threads work to take.
fn mean(tree: &Tree<'_>, position: &Position, count: u64) -> Result<Forecast, Stopped> {
    if count <= SHARED_WALKS {
        let surveyor = &mut *tree.surveyor();
        return (0..count).try_fold(Forecast::default(), |sum, _| {
            Ok(sum.plus(1.0 / count as f32, &walk(tree, surveyor, position, 1)?))
        });
    }
    let mut halves = [count / 2, count - count / 2].map(|walks| (walks, Err(Stopped)));
    tree.for_each(&mut halves, |(walks, found)| {
        *found = tree.control.check(0).and_then(|()| mean(tree, position, *walks));
    });
    halves.into_iter().try_fold(Forecast::default(), |sum, (walks, found)| {
        Ok(sum.plus(walks as f32 / count as f32, &found?))
    })
}

/// Walks down from a position that is `ply` turns from the root, and returns what it ends in.
fn walk(
    tree: &Tree<'_>,
    surveyor: &mut Surveyor,
    position: &Position,
    ply: u32,
) -> Result<Forecast, Stopped> {
    surveyor.nodes += 1;
    if position.is_over() {
        tree.control.check(std::mem::take(&mut surveyor.nodes))?;
        return Ok(Forecast::settled(position));
    }
    tree.control.reach(ply + 1);
    let (key, seat) = (tree.key(position), position.seat());
    if let Some(fork) = Fork::find(tree.table, key).filter(|_| ply + 1 < MAX_DEPTH) {
        let (branch, turn) = fork.choose();
        // Another thread may just have put another position's moves there.
        if let Ok(next) = position.play(Roll::FREE, turn) {
            let forecast = walk(tree, surveyor, &next, ply + 1)?;
            fork.record(branch, tree.objective(seat).score(&forecast, seat));
            return Ok(forecast);
        }
    }
    if !tree.has_grown.load(Relaxed) {
        tree.has_grown.store(true, Relaxed);
    }
    let base = surveyor.stack.len();
    tree.survey(surveyor, position)?;
    let candidates = &mut surveyor.stack[base..];
    candidates.sort_unstable_by(Candidate::order);
    Fork::plant(tree.table, key, &candidates[..candidates.len().min(MOST_BRANCHES)]);
    let forecast = candidates[0].forecast;
    surveyor.stack.truncate(base);
    Ok(forecast)
}
