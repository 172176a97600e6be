//! One simulation, from a turn of the root down to a new position.

use arrayvec::ArrayVec;

use super::node::{Edge, Edges, Node};
use crate::eval::{Forecast, Prior, exp};
use crate::game::{MOST_MOVES, Position, Roll, Turn};
use crate::search::candidates::{Candidates, best_for};
use crate::search::context::Context;
use crate::search::limits::MAX_DEPTH;
use crate::search::tuning::{
    EVALUATED_LOGITS, EVALUATED_MOVES, OWN_FORECAST_SHARE, POINTS_PER_LOGIT, POLICY_SHARE,
    POLICY_TEMPERATURE, PRIOR_TEMPERATURE,
};

/// The move that was visited most from a position.
pub fn favourite(context: &Context<'_>, position: &Position) -> Option<Turn> {
    Node::find(context.table, context.key(position)).map(|node| node.favourite())
}

/// Returns what the simulation ends in.
pub fn simulate(
    context: &Context<'_>,
    candidates: &mut Candidates,
    mut position: Position,
) -> Forecast {
    let mut path = ArrayVec::<_, { MAX_DEPTH as usize - 2 }>::new();
    let mut line = ArrayVec::<_, { MAX_DEPTH as usize - 2 }>::new();
    let forecast = loop {
        if let Some(result) = Forecast::decided(&position) {
            candidates.nodes += 1;
            break result;
        }
        let key = context.key(&position);
        let Some(node) = Node::find(context.table, key).filter(|_| !path.is_full()) else {
            let mut edges = Edges::new();
            let forecast = expand(context, candidates, &position, &mut edges);
            Node::insert(context.table, key, &edges);
            context.note_growth();
            break forecast;
        };
        let index = node.choose(|edges| _ = expand(context, candidates, &position, edges));
        let (turn, seat) = (node.visit(index), position.seat());
        line.extend(position.rules().counts_repetitions().then(|| position.repetition_key()));
        // Another thread may just have put another position's moves there.
        if !position.try_advance(turn) {
            break candidates.evaluator.estimate(&position);
        }
        context.history.end_if_repeated(&line, &mut position);
        path.push((node, index, seat));
    };
    context.control.reach(path.len() as u32 + 2);
    for &(ref node, index, seat) in &path {
        node.record(
            index,
            context.objective(seat).score(&forecast, seat) - context.baselines[seat.index()],
        );
    }
    forecast
}

/// Lists a position's moves in `edges`, and returns its value. Only the moves that the policy favours are
/// evaluated, or all of them if there is no policy.
fn expand(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    edges: &mut Edges,
) -> Forecast {
    let (objective, start) = (context.objective(position.seat()), position.begin(Roll::FREE));
    let mut priors = ArrayVec::<_, MOST_MOVES>::new();
    start.for_each_move(|made| priors.push(Prior { of: made, logit: 0.0 }));
    let own =
        if priors.len() > 1 { candidates.evaluator.policy(position, &mut priors) } else { None };
    candidates.nodes += u64::from(own.is_some());
    priors.sort_unstable_by(|a, b| b.logit.total_cmp(&a.logit));

    // Each turn with its score, or a guess at that, and its logit less the top one.
    let base = candidates.begin();
    let mut turns = ArrayVec::<_, MOST_MOVES>::new();
    turns.extend(priors.is_empty().then(|| (Turn::PASS, candidates.push(&start, objective), 0.0)));
    let mut best = turns.first().map_or(f32::MIN, |pass| pass.1);
    for (rank, &Prior { of, logit }) in priors.iter().enumerate() {
        let logit = logit - priors[0].logit;
        let score = match own.is_none() || rank < EVALUATED_MOVES && logit > -EVALUATED_LOGITS {
            true => candidates.push(&start.after(of), objective),
            false => best + POINTS_PER_LOGIT * logit,
        };
        best = best.max(score);
        turns.push((Turn::single(of), score, logit));
    }
    let after = best_for(&candidates.stack[base..], Roll::FREE).forecast;
    candidates.stack.truncate(base);

    let odds = |score: f32, logit: f32| {
        exp((score - best) / PRIOR_TEMPERATURE) + POLICY_SHARE * exp(logit / POLICY_TEMPERATURE)
    };
    turns.iter_mut().for_each(|(_, score, logit)| *logit = odds(*score, *logit));
    turns.sort_unstable_by(|a, b| b.2.total_cmp(&a.2));
    let total: f32 = turns.iter().map(|(.., odds)| odds).sum();
    let baseline = context.baselines[position.seat().index()];
    edges.extend(
        turns.iter().map(|&(turn, score, odds)| Edge::new(turn, odds / total, score - baseline)),
    );
    own.map_or(after, |own| after.plus(OWN_FORECAST_SHARE, &own.plus(-1.0, &after)))
}
