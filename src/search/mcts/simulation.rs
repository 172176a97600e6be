//! Simulations, each from a turn of the root down to a new position.
//!
//! They go down in batches, which split only where a move has had few visits. So most steps near the root are
//! taken once for many, and each new position is near the last, which makes it quicker to evaluate.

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

/// Returns the sum of what so many simulations end in.
pub fn simulate(
    context: &Context<'_>,
    candidates: &mut Candidates,
    start: &Position,
    count: u32,
) -> Forecast {
    Descent { context, candidates, line: ArrayVec::new() }.visit(start, count).sum
}

struct Descent<'a, 'b> {
    context: &'a Context<'b>,
    candidates: &'a mut Candidates,
    /// The [keys](Position::repetition_key) of the positions on the way down.
    line: ArrayVec<u64, { MAX_DEPTH as usize - 2 }>,
}

/// What came of a batch of simulations from a position.
struct Outcome {
    sum: Forecast,
    /// Whether the result of that position is known.
    is_proven: bool,
}

impl Descent<'_, '_> {
    fn visit(&mut self, position: &Position, mut count: u32) -> Outcome {
        let context = self.context;
        let key = context.key(position);
        let known = self.candidates.known(position);
        let mut sum = Forecast::default();
        while count > 0 {
            let node = Node::find(context.table, key);
            let stored = || node.is_none().then(|| proof::stored(context, position))?;
            if let Some(result) = known.or_else(|| Some(stored()?.1)) {
                self.candidates.nodes += u64::from(count);
                context.control.reach(self.line.len() as u32 + 2);
                let is_proven = position.ending() != Some(Ending::Repetition);
                return Outcome { sum: sum.plus(count as f32, &result.forecast), is_proven };
            }
            let (done, found) = match node.filter(|_| !self.line.is_full()) {
                Some(node) => self.follow(&node, position, count),
                None => (1, self.expand(position, key)),
            };
            sum = sum.plus(1.0, &found);
            count -= done;
        }
        Outcome { sum, is_proven: false }
    }

    /// Sends up to `most` simulations along one move. Returns how many, and the sum of what they end in.
    #[inline(always)]
    fn follow(&mut self, node: &Node<'_>, position: &Position, most: u32) -> (u32, Forecast) {
        let context = self.context;
        let params = &context.params;
        let index = node.choose(params, context.mover(position), |edges| {
            full_look(context, self.candidates, position, edges)
        });
        let (turn, count) = node.visit(params, index, most);
        let mut next = *position;
        // Another thread may just have put another position's moves there.
        if !next.try_advance(turn) {
            return (1, self.candidates.evaluator.estimate(position));
        }
        self.line.push(position.repetition_key());
        context.history.end_if_repeated(&self.line, &mut next);
        let Outcome { sum, is_proven } = self.visit(&next, count);
        let seat = position.seat();
        let mean = sum.times(1.0 / count as f32);
        let score = context.objective(seat).score(&mean, seat) - context.baselines[seat.index()];
        node.record(params, index, count, score);
        if is_proven {
            proof::prove(context, self.candidates, (position, &self.line), turn);
        }
        self.line.pop();
        (count, sum)
    }

    /// Adds a position to the tree, and returns its value. Its list of moves stays out of the frames of the recursion.
    #[inline(never)]
    fn expand(&mut self, position: &Position, key: u64) -> Forecast {
        let mut edges = Edges::new();
        let forecast = first_look(self.context, self.candidates, position, &mut edges);
        Node::insert(self.context.table, key, &edges);
        self.context.note_growth();
        self.context.control.reach(self.line.len() as u32 + 2);
        forecast
    }
}
