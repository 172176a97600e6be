//! The tuned numbers of the search. Scores and margins are in points of lead.
//! Those that differ between variants are in `profile`.

/// What a certain win is worth to `Objective::Win`: about the lead that buys one, so that the
/// margins below suit both objectives.
pub const POINTS_PER_WIN: f32 = 30.0;
/// What a point of lead is worth to `Objective::Win`, which decides once first place is settled.
pub const LEAD_TIE_BREAK: f32 = 0.1;
/// The same two for `Objective::Place`.
pub const POINTS_PER_PLACE: f32 = 10.0;
pub const PLACE_TIE_BREAK: f32 = 0.05;

/// How many guesses of each sort the move picker keeps for a roll.
pub const GUESSES: usize = 4;
/// The best moves for each die, of which it pairs those that do not depend on each other.
pub const PAIRED_MOVES: usize = 4;
/// What is added to a guess, since a good turn that is missed costs more than a bad one that is evaluated.
/// For two independent moves it is a share of what the better one gains or loses.
pub const DEPENDENT_SLACK: f32 = 1.2;
pub const INDEPENDENT_SLACK: f32 = 0.4;
/// For the guesses, by `Kind::index`: what capturing it gains, what standing under attack costs it, and what
/// it gains by each officer that it attacks. They are fitted for few misses at few evaluations.
pub const CAPTURE_GAIN: [f32; 5] = [1.8, 2.7, 6.2, 7.4, 7.4];
pub const EXPOSURE_LOSS: [f32; 5] = [0.9, 0.3, 3.2, 3.2, 1.4];
pub const THREAT_GAIN: [f32; 5] = [0.7, 0.2, 0.6, 0.4, 1.0];

/// How many rolls max^n follows below the first throw, with `depth` turns still to search.
pub fn sampled_rolls(depth: u32) -> usize {
    depth as usize
}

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
pub fn prior_rollouts(ply: usize) -> f32 {
    if ply == 0 { 0.0 } else { (1..ply).fold(1.6, |count, _| count * 1.8) }
}

/// A turn that has `had` so many rollouts, while the best has `most`, may still be best if it is less
/// than this behind.
pub fn race_margin(had: u64, most: u64) -> f32 {
    let unsure = if had == 0 { 1.05 } else { 0.7 / (had as f32 + 1.0).sqrt() };
    unsure * (1.0 + 0.1 * (most / (had + 1)).max(1).ilog2() as f32)
}

/// The rollouts that a turn of this rank, from 0, may have while the best has `most`. It keeps a crowd of
/// nearly equal turns from taking all the time.
pub fn race_allowance(rank: usize, most: u64) -> f32 {
    most as f32 * 9.0 / ((rank + 1) * (rank + 1)) as f32 - 0.05
}

/// The simulations of the Monte Carlo search at a depth.
pub fn simulations_at(depth: u32) -> u64 {
    (2..depth).fold(24.0_f64, |simulations, _| simulations * 1.5) as u64
}

/// The weight of the bonus for moves that were visited little, at a position with so many visits. It grows
/// as their power 5/8. With the usual square root, a long search comes to rely on each rival's best move,
/// though the rival may well play another that is nearly as good.
#[inline(always)]
pub fn exploration(visits: u32) -> f32 {
    let root = (visits as f32).sqrt();
    1.41 * root * root.sqrt().sqrt()
}

/// The same weight at the root, for each square root of its visits. The root explores more, since only the
/// choice that it ends with counts.
pub const ROOT_CPUCT: f32 = 7.0;
/// A move whose static score is this much below another's is due 1/e of its exploring.
pub const PRIOR_TEMPERATURE: f32 = 0.6;
pub const ROOT_TEMPERATURE: f32 = 1.0;
/// The policy's favourite is due this share of the best move's exploring on top, however it scores, so that
/// a sacrifice is tried too. A move whose logit is a temperature below is due 1/e of that.
pub const POLICY_SHARE: f32 = 0.04;
pub const POLICY_TEMPERATURE: f32 = 2.0;
/// A new position's moves are evaluated if they are among so many of the likeliest, and their logits are
/// this near the top.
pub const EVALUATED_MOVES: usize = 9;
pub const EVALUATED_LOGITS: f32 = 4.0;
/// Any other is guessed to lose this much for each unit that its logit is below the top.
pub const POINTS_PER_LOGIT: f32 = 0.38;
/// The share of a new position's own forecast in its value. The rest is that after its best move.
pub const OWN_FORECAST_SHARE: f32 = 0.4;
/// The visits that a static score counts for in a mean.
pub const STATIC_VISITS: f32 = 0.7;
/// A turn may be played if no other has this many times its visits.
pub const VISITS_RATIO: u64 = 3;

/// After this many rollouts or simulations with no new position, nothing is left to search.
pub const EXHAUSTING_LINES: u64 = 2000;

/// How far a turn that is the only one is searched when no depth is asked for.
pub const FORCED_DEPTH: u32 = 2;

/// The mover's turns that a clock must last for, with a full board and with an empty one.
pub const TURNS_AHEAD: [f64; 2] = [16.0, 40.0];
/// In shares of the clock, for iterative deepening: no new depth is begun after the first, and the
/// second ends the search.
pub const SOFT_TIME_FACTOR: f64 = 0.5;
pub const HARD_TIME_FACTOR: f64 = 2.0;
/// No turn takes more of the clock than this.
pub const MOST_OF_CLOCK: f64 = 0.4;
