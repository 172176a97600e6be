//! The fixed numbers of the search, and the formulas around those in `params`. Scores and margins are in
//! points of lead.

use crate::eval::{exp, rough_ln};
use crate::params::Params;

/// How many guesses of each sort the move picker keeps for a roll.
pub const GUESSES: usize = 4;
/// The best moves for each die, of which it pairs those that do not depend on each other.
pub const PAIRED_MOVES: usize = 4;
/// For the guesses, by `Kind::index`: what capturing it gains, what standing under attack costs it, and what
/// it gains by each officer that it attacks. They are fitted for few misses at few evaluations.
pub const CAPTURE_GAIN: [f32; 5] = [1.8, 2.7, 6.2, 7.4, 7.4];
pub const EXPOSURE_LOSS: [f32; 5] = [0.9, 0.3, 3.2, 3.2, 1.4];
pub const THREAT_GAIN: [f32; 5] = [0.7, 0.2, 0.6, 0.4, 1.0];

/// The longest rollout, in turns.
pub const MOST_PLIES: usize = 24;

/// The rollouts that the best turns have had at a depth. They triple with each.
pub fn rollouts_at(depth: u32) -> u64 {
    match depth {
        ..=2 => 1,
        3 => 3,
        _ => 8 * 3_u64.pow((depth - 4).min(34)),
    }
}

/// How many turns the rollout with this number lasts: one more whenever their number has doubled. The
/// first gives only the exact look one turn ahead.
pub fn rollout_plies(rollout: u64) -> usize {
    if rollout == 0 { 1 } else { (2 + (rollout + 1).ilog2() as usize).min(MOST_PLIES) }
}

/// The mean residual at a ply is taken as if this many more rollouts had found none. The first ply is
/// exact, and further on less of a residual is due to the root's turn.
pub fn prior_rollouts(params: &Params, ply: usize) -> f32 {
    if ply == 0 {
        0.0
    } else {
        (1..ply).fold(params.shrinkage, |count, _| count * params.shrinkage_growth)
    }
}

/// A turn that has `had` so many rollouts, while the best has `most`, may still be best if it is less
/// than this behind.
pub fn race_margin(params: &Params, had: u64, most: u64) -> f32 {
    let unsure =
        if had == 0 { params.first_margin } else { params.margin / (had as f32 + 1.0).sqrt() };
    unsure * (1.0 + params.margin_growth * (most / (had + 1)).max(1).ilog2() as f32)
}

/// The rollouts that a turn of this rank, from 0, may have while the best has `most`. It keeps a crowd of
/// nearly equal turns from taking all the time.
pub fn race_allowance(params: &Params, rank: usize, most: u64) -> f32 {
    most as f32 * params.rollout_allowance / ((rank + 1) * (rank + 1)) as f32 - 0.05
}

/// The simulations of the Monte Carlo search at a depth.
pub fn simulations_at(depth: u32) -> u64 {
    (2..depth).fold(48.0_f64, |simulations, _| simulations * 1.5) as u64
}

/// How the tree search expects the seat to move to choose.
#[derive(Clone, Copy, Debug)]
pub enum Mover {
    /// The seat that searches, or its last rival, whose best move is the one to fear.
    BestPlayer,
    /// One of two or three rivals. Its near equals can mean very different things for the searcher.
    Rival,
}

/// The weight of the bonus for moves that were visited little, at a position with so many visits. It grows
/// faster than their square root, since the mover may well play a move that is nearly as good as the best.
///
/// Even so the best move would get all visits in the end. No search can tell which of its good moves a rival
/// likes most, so for a `Rival` the weight keeps pace with the visits, and each move keeps its share of them.
#[inline(always)]
pub fn exploration(params: &Params, mover: Mover, visits: u32) -> f32 {
    let visits = visits as f32;
    let weight = params.cpuct * visits.sqrt() * exp(params.cpuct_growth * rough_ln(visits));
    match mover {
        Mover::BestPlayer => weight,
        Mover::Rival => weight.max(params.rival_cpuct * visits),
    }
}

/// After this many rollouts or simulations with no new position, nothing is left to search.
pub const EXHAUSTING_LINES: u64 = 2000;

/// In places, with three or four seats left: how much worse than playing on a resignation may look and
/// still be searched, and by how much it must then be better, since its forecast is only the net's.
pub const RESIGNING_WINDOW: f32 = 0.1;
pub const RESIGNING_MARGIN: f32 = 0.15;
/// The same margin with two, when the result of resigning is certain.
pub const CERTAIN_RESIGNING_MARGIN: f32 = 0.005;

/// The share of the evaluation's own forecast in one of a presumed win. It tells progress from none.
pub const PRESUMED_WIN_DOUBT: f32 = 0.03;

/// The mover's turns that a clock must last for, with a full board and with an empty one.
pub const TURNS_AHEAD: [f64; 2] = [16.0, 40.0];
/// In shares of the clock, for iterative deepening: no new depth is begun after the first, and the
/// second ends the search.
pub const SOFT_TIME_FACTOR: f64 = 0.5;
pub const HARD_TIME_FACTOR: f64 = 2.0;
/// No turn takes more of the clock than this.
pub const MOST_OF_CLOCK: f64 = 0.4;
