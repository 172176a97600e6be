//! One simulation, from a turn of the root down to a new position.

use arrayvec::ArrayVec;

use super::expansion::{first_look, full_look};
use super::node::{Edges, Node};
use super::proof;
use crate::eval::Forecast;
use crate::game::{Ending, Position, Turn};
use crate::search::candidates::Candidates;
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
            let forecast = first_look(context, candidates, &position, &mut edges);
            Node::insert(context.table, key, &edges);
            context.note_growth();
            break forecast;
        };
        let index =
            node.choose(&context.params, |edges| full_look(context, candidates, &position, edges));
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
