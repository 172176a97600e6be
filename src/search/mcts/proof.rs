//! Results that are proven, and carried up the tree.
//!
//! A position is proven once the results after all its moves are, or once one move reaches all that its
//! mover can wish for. Its node in the table then gives way to the result.

use crate::endgame::Solution;
use crate::eval::Forecast;
use crate::game::{Position, Roll, Seat, Turn};
use crate::search::candidates::Candidates;
use crate::search::context::Context;
use crate::search::endings::preference;
use crate::search::transposition::{Bound, Entry};
use crate::search::{MAX_DEPTH, Objective};

/// A proof that the table holds.
pub fn stored(context: &Context<'_>, position: &Position) -> Option<(Turn, Solution)> {
    let Entry { forecast, depth, turn, .. } = context.table.get(context.key(position))?;
    let is_exact = !context.has_repeats;
    Some((turn, Solution { forecast, turns: depth as u16, is_exact }))
}

/// Tries to prove a position, now that a turn from it has a proven result. `line` has the keys of the
/// positions from the root's turn to this one.
pub fn prove(
    context: &Context<'_>,
    candidates: &Candidates,
    (position, line): (&Position, &[u64]),
    turn: Turn,
) {
    let seat = position.seat();
    let objective = context.objective(seat);
    let result = |turn| {
        let mut next = position.after(turn);
        let unrepeated = next.ending();
        context.history.end_if_repeated(line, &mut next);
        // Another line may reach this position with no repetition.
        let known = || candidates.known(&next).or_else(|| Some(stored(context, &next)?.1));
        let solution = (next.ending() == unrepeated).then(known)??;
        let score = objective.score(&solution.forecast, seat);
        Some((score, preference(position, &next, &solution), turn, solution))
    };
    let Some(mut best) = result(turn) else { return };
    // A rival that is content with any win may have others, which leave the searcher a better place. If one win
    // stood for all, the searcher would prefer the turns after which none happened to be found.
    let stands_for_all =
        seat == context.seat || best.3.forecast.places[context.seat.index()] <= 2.0;
    if !(stands_for_all && is_best_possible(position, objective, &best.3.forecast)) {
        let mut is_proven = true;
        let mut weigh = |turn| match is_proven.then(|| result(turn)).flatten() {
            Some(other) if (other.0, other.1) > (best.0, best.1) => best = other,
            other => is_proven = other.is_some(),
        };
        position.begin(Roll::FREE).for_each_move(|made| weigh(Turn::single(made)));
        if position.resigning_may_help() {
            weigh(Turn::RESIGN);
        }
        if !is_proven {
            return;
        }
    }
    let (score, _, turn, Solution { forecast, turns, .. }) = best;
    let depth = (u32::from(turns) + 1).min(MAX_DEPTH - 1);
    let entry = Entry { depth, forecast, score, bound: Bound::Exact, turn };
    let key = context.key(position);
    context.table.put_words(key, entry.pack(), PROOF_WORTH);
    context.table.remove_live(key);
}

/// More than any node is worth.
const PROOF_WORTH: u32 = 32;

/// Whether the mover can do no better. One that plays for its place is content with first place.
pub fn is_best_possible(position: &Position, objective: Objective, result: &Forecast) -> bool {
    let seat = position.seat();
    let most = |each: Seat| {
        f32::from(if each == seat {
            position.most_points(seat)
        } else {
            position.points()[each.index()]
        })
    };
    match objective {
        Objective::Place => result.wins[seat.index()] == 1.0,
        _ => result.points == Seat::ALL.map(most),
    }
}
