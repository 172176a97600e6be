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

pub fn t(i: usize) -> f32 {
    static T: std::sync::LazyLock<Vec<f32>> = std::sync::LazyLock::new(|| {
        let mut v = vec![
            /*0 root dice most, margin d2*/ 12.0, 1.2, /*2 d3*/ 6.0, 0.45,
            /*4 d4+*/ 4.0, 0.25, /*6 reply dice most, margin*/ 2.0, 0.1,
            /*8 sample bias*/ 0.0, /*9 diceless root most, margin*/ 8.0, 1.5,
            /*11 diceless reply most, margin, per depth*/ 3.0, 0.2, 0.08,
            /*14 own reply most, margin*/ 3.0, 0.2, /*16 static blend*/ 0.0,
            /* 17 reply min depth */ 3.0, 0.0, 0.0,
        ];
        for kv in std::env::var("T").unwrap_or_default().split(',').filter(|s| !s.is_empty()) {
            let (k, x) = kv.split_once(':').unwrap();
            v[k.parse::<usize>().unwrap()] = x.parse().unwrap();
        }
        v
    });
    T[i]
}

/// The filter on the root's turns before they are searched to `depth`.
pub fn root_filter(has_dice: bool, depth: u32) -> Filter {
    let i = match (has_dice, depth) {
        (true, 2) => 0,
        (true, 3) => 2,
        (true, _) => 4,
        (false, ..=4) => return Filter { most: 24, margin: 4.0 },
        (false, _) => 9,
    };
    Filter { most: t(i) as usize, margin: t(i + 1) }
}

/// The filter on the turns for one roll, with `depth` turns still to search.
pub fn reply_filter(has_dice: bool, depth: u32, own: bool) -> Filter {
    match has_dice {
        true if depth < t(17) as u32 => Filter { most: 1, margin: 0.0 },
        true => Filter { most: t(6) as usize, margin: t(7) },
        false if own => Filter { most: t(14) as usize, margin: t(15) + t(13) * depth as f32 },
        false => Filter { most: t(11) as usize, margin: t(12) + t(13) * depth as f32 },
    }
}

/// How many rolls are followed below the first throw, with `depth` turns still to search.
pub fn sampled_rolls(depth: u32) -> usize {
    (depth as f32 + t(8)) as usize
}

/// A search is shared between threads down to this many turns from its leaves: without dice,
/// and with.
pub const SHARED_DEPTH: [u32; 2] = [5, 2];
/// How far a turn that is the only one is searched when no depth is asked for.
pub const FORCED_DEPTH: u32 = 2;

/// The mover's turns that a clock must last for, with a full board and with an empty one.
pub const TURNS_AHEAD: [f64; 2] = [16.0, 40.0];
/// In shares of the clock: no new depth is begun after the first, and the second ends the search.
pub const SOFT_TIME_FACTOR: f64 = 0.5;
pub const HARD_TIME_FACTOR: f64 = 2.0;
/// No turn takes more of the clock than this.
pub const MOST_OF_CLOCK: f64 = 0.4;

/// The filter on the turns for one roll in a paranoid search, where alpha-beta affords more.
pub fn paranoid_filter(has_dice: bool) -> Filter {
    if has_dice { Filter { most: 2, margin: 0.2 } } else { Filter { most: 4, margin: 1.5 } }
}
