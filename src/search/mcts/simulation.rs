//! One simulation, from a turn of the root down to a new position.

use arrayvec::ArrayVec;

use super::node::{Edge, Edges, Node};
use super::proof;
use crate::eval::{Forecast, Prior, exp};
use crate::game::{Ending, MOST_MOVES, Position, Roll, Turn};
use crate::search::candidates::{Candidates, best_for};
use crate::search::context::Context;
use crate::search::limits::MAX_DEPTH;

/// The move that is proven best in a position, or else, unless it `must_be_proven`, that was visited most.
pub fn favourite(context: &Context<'_>, position: &Position, must_be_proven: bool) -> Option<Turn> {
    let node = Node::find(context.table, context.key(position)).filter(|_| !must_be_proven);
    node.map(|node| node.favourite()).or_else(|| Some(proof::stored(context, position)?.0))
}

/// Returns what the simulation ends in.
pub fn simulate(context: &Context<'_>, candidates: &mut Candidates, start: &Position) -> Forecast {
    let mut position = *start;
    let mut is_proven = false;
    let mut path = ArrayVec::<_, { MAX_DEPTH as usize - 2 }>::new();
    let mut line = ArrayVec::<_, { MAX_DEPTH as usize - 2 }>::new();
    let forecast = loop {
        let key = context.key(&position);
        let node = Node::find(context.table, key);
        let stored = || node.is_none().then(|| proof::stored(context, &position))?;
        if let Some(result) = candidates.known(&position).or_else(|| Some(stored()?.1)) {
            candidates.nodes += 1;
            is_proven = position.ending() != Some(Ending::Repetition);
            break result.forecast;
        }
        let Some(node) = node.filter(|_| !path.is_full()) else {
            let mut edges = Edges::new();
            let forecast = expand(context, candidates, &position, Look::First, &mut edges);
            Node::insert(context.table, key, &edges);
            context.note_growth();
            break forecast;
        };
        let index = node.choose(&context.params, |edges| {
            _ = expand(context, candidates, &position, Look::Full, edges)
        });
        let (turn, seat) = (node.visit(index), position.seat());
        line.extend(position.rules().counts_repetitions().then(|| position.repetition_key()));
        // Another thread may just have put another position's moves there.
        if !position.try_advance(turn) {
            break candidates.evaluator.estimate(&position);
        }
        context.history.end_if_repeated(&line, &mut position);
        path.push((node, index, seat, turn));
    };
    context.control.reach(path.len() as u32 + 2);
    for &(ref node, index, seat, _) in &path {
        node.record(
            &context.params,
            index,
            context.objective(seat).score(&forecast, seat) - context.baselines[seat.index()],
        );
    }
    if let Some(((.., last), before)) = path.split_last().filter(|_| is_proven) {
        let parent = before.iter().fold(*start, |position, &(.., turn)| position.after(turn));
        proof::prove(context, candidates, (&parent, &line), *last);
    }
    forecast
}

/// The highest first. It counts each move's rank, which unlike a sort by comparisons has no branch to mispredict.
fn sort_by_logit(priors: &mut ArrayVec<Prior, MOST_MOVES>) {
    const STEPS: f32 = 1024.0;
    let mut keys = [i32::MIN; MOST_MOVES.next_multiple_of(8)];
    for (index, (key, prior)) in keys.iter_mut().zip(&*priors).enumerate() {
        *key = ((prior.logit.clamp(-STEPS, STEPS) * STEPS) as i32) * 256 - index as i32;
    }
    let used = keys[..priors.len().next_multiple_of(8)].as_chunks::<8>().0;
    for (prior, &key) in priors.clone().into_iter().zip(&keys) {
        let mut higher = [0_u32; 8];
        for others in used {
            for (count, &other) in higher.iter_mut().zip(others) {
                *count += u32::from(other > key);
            }
        }
        priors[higher.iter().sum::<u32>() as usize] = prior;
    }
}

/// Which moves of a position are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// Those that the policy favours, or all if there is no policy.
    First,
    Full,
}

/// Lists a position's moves in `edges`, and returns its value.
fn expand(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    look: Look,
    edges: &mut Edges,
) -> Forecast {
    let params = &context.params;
    let objective = context.objective(position.seat());
    let start = position.begin(Roll::FREE);
    let evaluated = (params.evaluated_moves + 0.5) as usize;
    let mut priors = ArrayVec::<_, MOST_MOVES>::new();
    start.for_each_move(|made| priors.push(Prior { of: made, logit: 0.0 }));
    let own =
        if priors.len() > 1 { candidates.evaluator.policy(position, &mut priors) } else { None };
    let own = own.map(|own| candidates.informed(position, own));
    candidates.nodes += u64::from(own.is_some());
    sort_by_logit(&mut priors);

    // Each turn with its score, or a guess at that, and its logit less the top one.
    let base = candidates.begin();
    let mut turns = ArrayVec::<_, { MOST_MOVES + 1 }>::new();
    turns.extend(priors.is_empty().then(|| (Turn::PASS, candidates.push(&start, objective), 0.0)));
    let mut best = turns.first().map_or(f32::MIN, |pass| pass.1);
    for (rank, &Prior { of, logit }) in priors.iter().enumerate() {
        let logit = logit - priors[0].logit;
        let is_favoured = rank < evaluated && logit > -params.evaluated_logits;
        let score = match is_favoured || look == Look::Full || own.is_none() {
            true => candidates.push(&start.after(of), objective),
            false => best + params.points_per_logit * logit,
        };
        best = best.max(score);
        turns.push((Turn::single(of), score, logit));
    }
    if position.resigning_may_help() {
        let score = candidates.push(&start.resigned(), objective);
        best = best.max(score);
        turns.push((Turn::RESIGN, score, -params.evaluated_logits));
    }
    let after = best_for(&candidates.stack[base..], Roll::FREE).forecast;
    candidates.stack.truncate(base);

    let odds = |score: f32, logit: f32| {
        exp((score - best) / params.prior_temperature)
            + params.policy_share * exp(logit / params.policy_temperature)
    };
    turns.iter_mut().for_each(|(_, score, logit)| *logit = odds(*score, *logit));
    turns.sort_unstable_by(|a, b| b.2.total_cmp(&a.2));
    let total: f32 = turns.iter().map(|(.., odds)| odds).sum();
    let baseline = context.baselines[position.seat().index()];
    edges.extend(
        turns.iter().map(|&(turn, score, odds)| Edge::new(turn, odds / total, score - baseline)),
    );
    own.map_or(after, |own| after.plus(params.own_forecast_share, &own.plus(-1.0, &after)))
}
