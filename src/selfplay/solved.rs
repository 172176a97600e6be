//! The end of a game of self-play that need not be played out.

use crate::endgame::{FEW_PIECES, Solver, presumed_win};
use crate::eval::Forecast;
use crate::game::{Bitboard, Kind, Position, Rng, Setup};
use crate::search::Stop;

/// A game teaches other positions of its ending in place of those that it would have had: so many, and
/// more if the ending took more work.
const SAMPLES: std::ops::RangeInclusive<u64> = 4..=32;
const WORK_PER_SAMPLE: u64 = 1500;
/// Each officer of a sample has made so many random moves.
const SAMPLE_MOVES: usize = 4;
/// The work that a game may spend on its ending, with no search and for each node of a turn's search. It
/// takes about as long as the game itself.
const WORK: u64 = 3000;
const WORK_PER_NODE: u64 = 100;

/// This position and some like it, each with its true value; or none, if it is not solved. An ending that
/// takes ten times a game's work is solved in one game of ten.
pub fn lessons(
    solver: &mut Solver,
    position: &Position,
    nodes: u64,
    rng: &mut Rng,
    stop: Stop<'_>,
) -> Vec<(Position, Forecast)> {
    if solver.megabytes() == 0 {
        return Vec::new();
    }
    if let Some(result) = presumed_win(position).filter(|_| position.claim().is_none()) {
        return vec![(*position, result)];
    }
    let is_new = position.quiet_turns() == 0 && position.living().len() <= FEW_PIECES;
    let cost = is_new.then(|| solver.cost(position)).flatten();
    let allowed = WORK + WORK_PER_NODE * nodes;
    let Some(cost) = cost.filter(|cost| (rng.below(cost.work as usize + 1) as u64) < allowed)
    else {
        return Vec::new();
    };
    let samples = (cost.work / WORK_PER_SAMPLE).clamp(*SAMPLES.start(), *SAMPLES.end());
    let mut positions = vec![*position];
    positions.extend((0..samples).filter_map(|_| shuffled(position, rng)));
    let solutions = solver.solve(&positions, None, stop).unwrap_or_default();
    positions.into_iter().zip(solutions.into_iter().map(|it| it.forecast)).collect()
}

fn shuffled(position: &Position, rng: &mut Rng) -> Option<Position> {
    let mut board = *position.board();
    for _ in 0..SAMPLE_MOVES {
        for from in board.occupied() & !board.of_kind(Kind::Pawn) {
            let piece = board.take(from)?;
            let free = board.targets(piece, from) & !board.occupied() | Bitboard::of(from);
            board.put(free.into_iter().nth(rng.below(free.len()))?, piece);
        }
    }
    Setup { board, ..position.setup() }.validate(position.variant()).ok()
}
