//! Iterative deepening, for the searches that look a fixed number of turns ahead.

use std::sync::{Mutex, PoisonError};

use super::context::Context;
use super::control::Stopped;
use super::limits::Budget;
use super::root::{Root, RootTurn};
use super::{maxn, paranoid};
use crate::params::Algorithm;
use crate::profile::Filter;

pub fn search(root: &mut Root<'_>, deepest: u32, budget: Budget) {
    for depth in 2..=deepest {
        if root.context.control.elapsed() >= budget.soft || !iterate(root, depth) {
            break;
        }
        root.report(depth);
    }
}

/// How many of the best turns are searched to `depth`.
fn contenders(root: &Root<'_>, depth: u32) -> usize {
    let Filter { most, margin } = match root.context.settings.selective {
        true => (root.context.profile.root_filter)(depth).widened(root.context.params.root_width),
        false => Filter::ALL,
    };
    let best = root.turns[0].score;
    let near = root.turns.iter().take(most).take_while(|turn| turn.score >= best - margin);
    near.count().max(root.wanted()).max(2).min(root.turns.len())
}

/// Searches the contenders to `depth`, and says whether that changed what is known. An iteration
/// that is cut off counts if it can compare the best turn so far with others.
fn iterate(root: &mut Root<'_>, depth: u32) -> bool {
    let (context, wanted) = (root.context, root.wanted());
    let mut contenders = root.turns[..contenders(root, depth)].to_vec();
    let scores = Mutex::new(Vec::new());
    let is_paranoid = context.algorithm == Algorithm::Paranoid;
    let search = |turn: &mut RootTurn| {
        if is_paranoid {
            search_paranoid(context, turn, depth, (wanted, &scores)).ok();
        } else if let Ok(forecast) = maxn::value(context, &turn.next, depth - 1) {
            turn.update(context, &forecast, depth.into());
        }
    };
    // A paranoid search needs its first score before the others can be cut off.
    let (first, rest) = contenders.split_at_mut(usize::from(is_paranoid));
    first.iter_mut().for_each(search);
    context.pool.for_each(rest, search);
    let done = contenders.iter().take_while(|turn| turn.effort == u64::from(depth)).count();
    if done < wanted.max(2).min(contenders.len()) {
        return false;
    }
    root.turns[..contenders.len()].copy_from_slice(&contenders);
    root.sort();
    true
}

/// `scores` are the exact ones found so far at this depth, best first, of which so many are wanted.
fn search_paranoid(
    context: &Context<'_>,
    turn: &mut RootTurn,
    depth: u32,
    (wanted, scores): (usize, &Mutex<Vec<f32>>),
) -> Result<(), Stopped> {
    let scores = || scores.lock().unwrap_or_else(PoisonError::into_inner);
    // Just below the score to beat, so that an equal turn is not refuted.
    let to_beat = scores().get(wanted - 1).copied().filter(|_| !turn.clinches);
    let alpha = to_beat.map_or(f32::NEG_INFINITY, |score| score - 1e-4);
    let paranoid::Value { score, forecast } =
        paranoid::value(context, &turn.next, depth - 1, alpha)?;
    turn.update(context, &forecast, depth.into());
    (turn.score, turn.refuted) = (score, score <= alpha);
    if !turn.refuted {
        let mut scores = scores();
        let place = scores.partition_point(|&other| other > score);
        scores.insert(place, score);
    }
    Ok(())
}
