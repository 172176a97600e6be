//! The tuned numbers of the search. Scores and margins are in points of lead.

/// What a certain win is worth to `Objective::Win`: about the lead that buys one, so that the
/// margins below suit both objectives.
pub const POINTS_PER_WIN: f32 = 30.0;
/// What a point of lead is worth to `Objective::Win`, which decides once first place is settled.
pub const LEAD_TIE_BREAK: f32 = 0.1;

/// How many guesses of each sort the shortlist keeps for a roll.
pub const GUESSES: usize = 2;
/// A guess this far below the best turn so far is not evaluated.
pub const GUESS_SLACK: f32 = 0.35;
/// What capturing each kind gains, and what standing under attack costs it.
pub const CAPTURE_GAIN: [f32; 5] = [1.2, 2.1, 3.4, 4.8, 5.4];
pub const EXPOSURE_LOSS: [f32; 5] = [0.5, 0.7, 1.8, 2.8, 2.2];

/// Which turns are searched further: the best few, as long as they are near the best.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub most: usize,
    pub margin: f32,
}

impl Filter {
    pub const ALL: Self = Self { most: usize::MAX, margin: f32::INFINITY };
}

/// The filter on the root's turns before they are searched to `depth`.
pub fn root_filter(has_dice: bool, depth: u32) -> Filter {
    let (most, margin) = match (has_dice, depth) {
        (true, ..=2) => (20, 2.0),
        (true, 3) => (10, 0.8),
        (true, _) => (6, 0.45),
        (false, ..=4) => (24, 4.0),
        (false, _) => (8, 1.5),
    };
    Filter { most, margin }
}

/// The filter on the turns for one roll in a selfish search, with `depth` turns still to search.
pub fn reply_filter(has_dice: bool, depth: u32) -> Filter {
    match (has_dice, depth) {
        (true, ..=2) => Filter { most: 1, margin: 0.0 },
        (true, _) => Filter { most: 2, margin: 0.1 },
        (false, _) => Filter { most: 3, margin: 0.2 + 0.08 * depth as f32 },
    }
}

/// The filter on the turns for one roll in a paranoid search, where alpha-beta affords more.
pub fn paranoid_filter(has_dice: bool) -> Filter {
    if has_dice { Filter { most: 2, margin: 0.2 } } else { Filter { most: 4, margin: 1.5 } }
}

/// How many rolls are followed below the first throw, with `depth` turns still to search.
pub fn sampled_rolls(depth: u32) -> usize {
    depth as usize
}

/// How many lines the Monte Carlo search walks from a turn of the root, to go `depth` turns further.
pub fn walks(depth: u32) -> u64 {
    (1..depth).fold(1.0_f64, |walks, _| walks * 1.5).ceil() as u64
}

/// The filter on the root's turns before the Monte Carlo search takes them to `depth`. It narrows
/// as their means grow surer.
pub fn explore_filter(depth: u32) -> Filter {
    let sureness = (walks(depth - 1) as f32).sqrt();
    Filter { most: ((40.0 / sureness) as usize).max(3), margin: 1.6 / sureness.sqrt() }
}

/// The weight of the bonus for moves that were walked little.
pub const CURIOSITY: f32 = 1.3;
/// A move whose static score is this much below another's is due 1/e of its exploring.
pub const PRIOR_TEMPERATURE: f32 = 0.4;
/// How many walks the mean of a depth stands for, for each that it added.
pub const POOLED_WALKS: f32 = 2.0;

/// After this many walks from each turn with no new position, nothing is left to search.
pub const EXHAUSTING_WALKS: u64 = 2000;

/// A selfish search is shared between threads down to this many turns from its leaves: without
/// dice, and with.
pub const SHARED_DEPTH: [u32; 2] = [5, 2];
/// The walks that one thread takes at a time.
pub const SHARED_WALKS: u64 = 16;
/// How far a turn that is the only one is searched when no depth is asked for.
pub const FORCED_DEPTH: u32 = 2;

/// The mover's turns that a clock must last for, with a full board and with an empty one.
pub const TURNS_AHEAD: [f64; 2] = [16.0, 40.0];
/// In shares of the clock: no new depth is begun after the first, and the second ends the search.
pub const SOFT_TIME_FACTOR: f64 = 0.5;
pub const HARD_TIME_FACTOR: f64 = 2.0;
/// No turn takes more of the clock than this.
pub const MOST_OF_CLOCK: f64 = 0.4;
