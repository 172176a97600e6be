//! The moves of a position that joins the tree, with their priors and their first scores.

use arrayvec::ArrayVec;

use super::node::{EDGES, Edge, Edges};
use crate::eval::{Evaluator, Forecast, Prior, Priors, exp};
use crate::game::{MOST_MOVES, Position, Roll, Turn};
use crate::params::Params;
use crate::search::candidates::Candidates;
use crate::search::context::Context;

/// Which moves of a position are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    /// Those that the policy favours, or all if there is no policy.
    Likeliest,
    Full,
}

/// With so many to evaluate, one more evaluation that shortens the updates of all pays for itself.
const MANY_TURNS: usize = 8;

/// Lists the moves with their logits less the top one, and gives the position's own forecast. With no policy
/// or no choice, there is none and all logits are 0.
#[inline(always)]
pub fn ask_policy(
    evaluator: &mut dyn Evaluator,
    position: &Position,
    priors: &mut Priors,
) -> Option<Forecast> {
    let own = evaluator.policy(position, priors);
    if own.is_none() {
        position.begin(Roll::FREE).for_each_move(|of| priors.push(Prior { of, logit: 0.0 }));
    }
    let top = priors.iter().fold(f32::MIN, |top, it| if it.logit > top { it.logit } else { top });
    priors.iter_mut().for_each(|prior| prior.logit -= top);
    own.filter(|_| priors.len() > 1)
}

/// What a move's prior is in proportion to, from how far its score and its logit lie below the top ones.
#[inline(always)]
pub fn odds(params: &Params, temperature: f32, policy_share: f32, score: f32, logit: f32) -> f32 {
    exp(score / temperature) + policy_share * exp(logit / params.policy_temperature)
}

/// The highest first. It counts each move's rank, which unlike a sort by comparisons has no branch to mispredict.
fn sort_by_logit(priors: &mut Priors) {
    const STEPS: f32 = 1024.0;
    let mut keys = [0; MOST_MOVES.next_multiple_of(8)];
    for (index, (key, prior)) in keys.iter_mut().zip(&*priors).enumerate() {
        *key = ((prior.logit.clamp(-STEPS, STEPS) * STEPS) as i32) * 256 - index as i32;
    }
    for (some, own_keys) in priors.clone().chunks(8).zip(keys.as_chunks::<8>().0) {
        let mut ranks = [0_u32; 8];
        for &other in &keys[..priors.len()] {
            for (rank, &key) in ranks.iter_mut().zip(own_keys) {
                *rank += u32::from(other > key);
            }
        }
        for (&prior, &rank) in some.iter().zip(&ranks) {
            priors[rank as usize] = prior;
        }
    }
}

/// Lists the likeliest moves of a new position in `edges`, and returns its value.
pub fn first_look(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    edges: &mut Edges,
) -> Forecast {
    expand(context, candidates, position, Breadth::Likeliest, edges)
}

/// Lists all moves of a position in `edges`, each with its static score.
#[cold]
pub fn full_look(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    edges: &mut Edges,
) {
    let key = context.key(position);
    if let Some(known) = candidates.full_looks.get(key) {
        edges.extend(known.iter().copied());
    } else {
        expand(context, candidates, position, Breadth::Full, edges);
        candidates.full_looks.insert(key, edges);
    }
}

fn expand(
    context: &Context<'_>,
    candidates: &mut Candidates,
    position: &Position,
    breadth: Breadth,
    edges: &mut Edges,
) -> Forecast {
    let params = &context.params;
    let seat = position.seat();
    let mut priors = Priors::new();
    let own = ask_policy(&mut *candidates.evaluator, position, &mut priors);
    let own = own.map(|own| candidates.informed(position, own));
    candidates.nodes += u64::from(own.is_some());
    sort_by_logit(&mut priors);
    let mut evaluated = priors.len();
    if breadth == Breadth::Likeliest && own.is_some() {
        let favourites = priors.iter().take((params.evaluated_moves + 0.5) as usize);
        evaluated = favourites.filter(|prior| prior.logit > -params.evaluated_logits).count();
        // A node has no room for the others.
        priors.truncate(evaluated.max(EDGES));
    }

    // Each turn with its score, or a guess at that, and its logit.
    let mut turns = ArrayVec::<_, { MOST_MOVES + 1 }>::new();
    turns.extend(priors[..evaluated].iter().map(|it| (Turn::single(it.of), 0.0, it.logit)));
    turns.extend(priors.is_empty().then_some((Turn::PASS, 0.0, 0.0)));
    if position.resigning_may_help() {
        turns.push((Turn::RESIGN, 0.0, -params.evaluated_logits));
    }
    let mut best = f32::MIN;
    let mut after = Forecast::default();
    match turns.len() {
        ..MANY_TURNS => _ = candidates.begin(),
        _ => candidates.begin_from_pass(position),
    }
    for (turn, score, _) in &mut turns {
        let mut next = *position;
        next.advance(*turn);
        let forecast = candidates.evaluate(&next);
        *score = context.objective(seat).score(&forecast, seat);
        if *score > best {
            (best, after) = (*score, forecast);
        }
    }
    let guess = |it: &Prior| best + params.points_per_logit * it.logit;
    turns.extend(priors[evaluated..].iter().map(|it| (Turn::single(it.of), guess(it), it.logit)));

    for (_, score, logit) in &mut turns {
        *logit = odds(params, params.prior_temperature, params.policy_share, *score - best, *logit);
    }
    turns.sort_unstable_by(|a, b| b.2.total_cmp(&a.2));
    let total: f32 = turns.iter().map(|(.., odds)| odds).sum();
    let baseline = context.baselines[seat.index()];
    edges.extend(
        turns.iter().map(|&(turn, score, odds)| Edge::new(turn, odds / total, score - baseline)),
    );
    own.map_or(after, |own| after.plus(params.own_forecast_share, &own.plus(-1.0, &after)))
}
