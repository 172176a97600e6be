//! The tuned numbers of the search. Scores and margins are in points of lead.
//! Those that differ between variants are in `profile`.

use crate::profile::Filter;

/// What a certain win is worth to `Objective::Win`: about the lead that buys one, so that the
/// margins below suit both objectives.
pub const POINTS_PER_WIN: f32 = 30.0;
/// What a point of lead is worth to `Objective::Win`, which decides once first place is settled.
pub const LEAD_TIE_BREAK: f32 = 0.1;

/// How many guesses of each sort the move picker keeps for a roll.
pub const GUESSES: usize = 2;
/// A guess this far below the best turn so far is not evaluated.
pub const GUESS_SLACK: f32 = 0.35;

/// How many rolls are followed below the first throw, with `depth` turns still to search.
pub fn sampled_rolls(depth: u32) -> usize {
    depth as usize
}

/// How many lines the Monte Carlo search simulates from a turn of the root, to go `depth` turns further.
pub fn simulations(depth: u32) -> u64 {
    (1..depth).fold(1.0_f64, |simulations, _| simulations * 1.5).ceil() as u64
}

/// The filter on the root's turns before the Monte Carlo search takes them to `depth`. It narrows
/// as their means grow surer.
pub fn mcts_filter(depth: u32) -> Filter {
    let sureness = (simulations(depth - 1) as f32).sqrt();
    Filter { most: ((40.0 / sureness) as usize).max(3), margin: 1.6 / sureness.sqrt() }
}

/// The weight of the bonus for moves that were visited little.
pub const CPUCT: f32 = 1.3;
/// A move whose static score is this much below another's is due 1/e of its exploring.
pub const PRIOR_TEMPERATURE: f32 = 0.4;
/// How many simulations the mean of a depth stands for, for each that it added.
pub const POOLED_SIMULATIONS: f32 = 2.0;

/// After this many simulations from each turn with no new position, nothing is left to search.
pub const EXHAUSTING_SIMULATIONS: u64 = 2000;

/// The simulations that one thread takes at a time.
pub const SHARED_SIMULATIONS: u64 = 16;
/// How far a turn that is the only one is searched when no depth is asked for.
pub const FORCED_DEPTH: u32 = 2;

/// The mover's turns that a clock must last for, with a full board and with an empty one.
pub const TURNS_AHEAD: [f64; 2] = [16.0, 40.0];
/// In shares of the clock: no new depth is begun after the first, and the second ends the search.
pub const SOFT_TIME_FACTOR: f64 = 0.5;
pub const HARD_TIME_FACTOR: f64 = 2.0;
/// No turn takes more of the clock than this.
pub const MOST_OF_CLOCK: f64 = 0.4;
