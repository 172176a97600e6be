//! How each variant is played: its network, its search, and the numbers tuned for it. Scores and
//! margins are in points of lead.

use crate::game::Variant;
use crate::params::{Algorithm, Params};

/// Which turns are searched further: the best few, as long as they are near the best.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub most: usize,
    pub margin: f32,
}

impl Filter {
    pub const ALL: Self = Self { most: usize::MAX, margin: f32::INFINITY };

    /// So many times as many turns, and as wide a margin.
    pub fn widened(self, factor: f32) -> Self {
        let most = ((self.most as f32 * factor + 0.5) as usize).max(1);
        Self { most, margin: self.margin * factor }
    }
}

/// One search of a review.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub depth: u32,
    /// How far a deeper search may well move a loss, as a share of the least mistake.
    pub doubt: f32,
}

const fn look(depth: u32, doubt: f32) -> Look {
    Look { depth, doubt }
}

/// The weights of the parts of the loss in training, where the policy's is 1.
#[derive(Clone, Copy)]
pub struct LossWeights {
    /// Of half the squared error of each seat's points, and of the last mover's lead.
    pub points: f32,
    pub lead: f32,
    /// Of the cross-entropy of the chances to win, or else of the places.
    pub odds: f32,
}

pub struct Profile {
    /// What tells it from another variant that the same network judges. A net file says which
    /// network that is.
    pub net_input: usize,
    /// For the handmade evaluation: the chance that an attacked piece is still there when the
    /// attacker moves, if its owner moves first.
    pub victim_stays: f32,
    /// For the same: how much of the points on the board each kind tends to win, relative to the others.
    pub force: [f32; 5],
    /// The search that measured strongest.
    pub algorithm: Algorithm,
    pub params: Params,
    /// The filter on the root's turns before max^n or a paranoid search takes them to a depth.
    pub root_filter: fn(u32) -> Filter,
    /// The filter on the turns for one roll in max^n, with so many turns still to search.
    pub reply_filter: fn(u32) -> Filter,
    /// Max^n is shared between threads down to this many turns from its leaves.
    pub shared_depth: u32,
    /// The grades of play at skill levels 0, 5, 10, 15 and 20, spaced so that the steps are even.
    pub grades: [f32; 5],
    /// Above grade 10, the search goes one depth further for every so many grades.
    pub grades_per_depth: f32,
    /// The depth of `analyse`, unless it is told another limit.
    pub analysis_depth: u32,
    /// The searches of a review, ever deeper. `docs/review.md` has how well they hold.
    pub looks: [Look; 5],
    /// Whether even a loss that seems clear goes on to the last look, since a deeper search often finds a defence.
    pub confirms_every_mistake: bool,
    /// The least losses of an inaccuracy, a mistake and a blunder, in what the rules count.
    /// `docs/review.md` has the games behind them.
    pub loss_classes: [f32; 3],
    pub bench_depth: u32,
    /// The search for a turn of self-play; with none, it looks one turn ahead.
    pub selfplay_nodes: u32,
    pub loss_weights: LossWeights,
}

const CHATURAJI: Profile = Profile {
    net_input: 0,
    victim_stays: 0.55,
    force: [0.9, 1.0, 2.8, 5.0, 2.6],
    algorithm: Algorithm::Rollouts,
    params: Params::USUAL,
    root_filter: |depth| match depth {
        ..=2 => Filter { most: 20, margin: 2.0 },
        3 => Filter { most: 10, margin: 0.8 },
        _ => Filter { most: 6, margin: 0.45 },
    },
    reply_filter: |depth| match depth {
        ..=2 => Filter { most: 1, margin: 0.0 },
        _ => Filter { most: 2, margin: 0.1 },
    },
    shared_depth: 2,
    grades: [0.0, 5.0, 10.0, 15.0, 20.0],
    grades_per_depth: 4.0,
    analysis_depth: 6,
    looks: [look(5, 0.7), look(6, 0.35), look(7, 0.2), look(8, 0.1), look(9, 0.07)],
    confirms_every_mistake: false,
    loss_classes: [0.5, 1.0, 2.5],
    bench_depth: 5,
    selfplay_nodes: 0,
    loss_weights: LossWeights { points: 1.0, lead: 3.0, odds: 1.0 },
};

const CUBIC: Profile = Profile { net_input: 1, ..CHATURAJI };

const DICELESS: Profile = Profile {
    victim_stays: 0.1,
    algorithm: Algorithm::Mcts,
    params: Params {
        cpuct: 1.1,
        root_cpuct: 5.5,
        cpuct_growth: 0.125,
        rival_cpuct: 0.001,
        prior_temperature: 0.68,
        root_temperature: 1.1,
        policy_share: 0.033,
        root_policy_share: 0.55,
        full_look_visits: 10.0,
        recency: 0.45,
        evaluated_logits: 3.0,
        points_per_logit: 0.52,
        own_forecast_share: 0.3,
        static_visits: 0.55,
        visits_ratio: 3.3,
        ..Params::USUAL
    },
    root_filter: |depth| match depth {
        ..=4 => Filter { most: 24, margin: 4.0 },
        _ => Filter { most: 8, margin: 1.5 },
    },
    reply_filter: |depth| Filter { most: 3, margin: 0.2 + 0.08 * depth as f32 },
    shared_depth: 5,
    grades: [0.0, 4.5, 8.4, 13.1, 20.0],
    grades_per_depth: 1.0,
    analysis_depth: 11,
    looks: [look(11, 0.9), look(13, 0.8), look(16, 0.8), look(19, 0.8), look(23, 0.4)],
    confirms_every_mistake: true,
    bench_depth: 14,
    selfplay_nodes: 200,
    loss_weights: LossWeights { points: 0.67, lead: 1.0, odds: 1.0 },
    ..CHATURAJI
};

const MODERN: Profile = Profile {
    params: Params::USUAL,
    force: [1.2, 3.6, 2.8, 4.6, 2.0],
    looks: [look(11, 0.9), look(13, 0.5), look(16, 0.3), look(20, 0.2), look(23, 0.15)],
    confirms_every_mistake: false,
    loss_classes: [0.1, 0.2, 0.4],
    grades: [0.0, 7.4, 11.6, 14.8, 20.0],
    // The places are what the net is for, and the points only help it to learn them.
    loss_weights: LossWeights { points: 0.1, lead: 0.0, odds: 35.0 },
    ..DICELESS
};

impl Profile {
    #[inline(always)]
    pub fn of(variant: Variant) -> &'static Self {
        match variant {
            Variant::Chaturaji => &CHATURAJI,
            Variant::Cubic => &CUBIC,
            Variant::Diceless => &DICELESS,
            Variant::Modern => &MODERN,
        }
    }
}
