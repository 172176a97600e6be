//! A training run: generations of self-play and learning, and its checkpoint.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon_core::ThreadPool;

use super::learner::Learner;
use super::selfplay;
use super::weights::Weights;
use crate::eval::net::{NETWORKS, Net, network_for};
use crate::eval::{Evaluation, NetError};
use crate::game::{Cup, Ending, Variant};

/// The games of one generation.
pub const GAMES: [(Variant, usize); 3] =
    [(Variant::Chaturaji, 140), (Variant::Cubic, 60), (Variant::Diceless, 50)];
/// The learning rate falls from the first, in a straight line, to this share of it.
const LAST_RATE_SHARE: f32 = 0.01;

/// What a run was asked to do. It resumes only with the same plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub generations: u32,
    pub seed: u64,
    pub rate: f32,
}

/// How one network fared in one generation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Health {
    /// The root mean squared error of its points.
    pub error: f32,
    pub games: usize,
    /// The games that ended by the no-progress rule.
    pub stalled: usize,
}

pub struct Run {
    pub plan: Plan,
    /// How many generations are done.
    pub generation: u32,
    pub learners: [Learner; NETWORKS],
}

impl Run {
    /// A run that starts from a net, or else from random weights.
    pub fn new(plan: Plan, from: Option<&Net>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
        let learners = std::array::from_fn(|index| {
            Learner::new(match from {
                Some(net) => Weights::of(&net.networks()[index]),
                None => Weights::random(&mut random),
            })
        });
        Self { plan, generation: 0, learners }
    }

    /// The net file for the weights as they stand.
    pub fn net_file(&self) -> Vec<u8> {
        Net::encode(&self.learners.each_ref().map(|learner| learner.weights.quantised()))
    }

    /// Plays one generation of games, while the learners study those before it. The result does
    /// not depend on the number of threads.
    pub fn advance(&mut self, pool: &ThreadPool) -> Result<[Health; NETWORKS], NetError> {
        let evaluation = &Evaluation::from(Net::from_bytes(&self.net_file())?.unsharpened());
        let Plan { generations, seed, rate } = self.plan;
        let rate =
            rate * (1.0 - (1.0 - LAST_RATE_SHARE) * self.generation as f32 / generations as f32);
        let mut cups = (u64::from(self.generation) << 32..).map(|stream| Cup::seeded(seed, stream));
        let variants = GAMES.into_iter().flat_map(|(variant, games)| vec![variant; games]);
        let mut games: Vec<_> = variants.map(|variant| (variant, None)).collect();
        let mut health = [Health::default(); NETWORKS];
        pool.scope_fifo(|scope| {
            for ((learner, health), mut cup) in
                self.learners.iter_mut().zip(&mut health).zip(&mut cups)
            {
                scope.spawn_fifo(move |_| health.error = learner.learn(rate, &mut cup));
            }
            for ((variant, game), mut cup) in games.iter_mut().zip(cups) {
                scope.spawn_fifo(move |_| {
                    *game = Some(selfplay::play(evaluation, *variant, &mut cup))
                });
            }
        });
        for (samples, end) in games.into_iter().filter_map(|(_, game)| game) {
            let index = network_for(end.variant());
            health[index].games += 1;
            health[index].stalled += usize::from(end.ending() == Some(Ending::NoProgress));
            self.learners[index].remember(samples);
        }
        self.generation += 1;
        Ok(health)
    }
}

/// The flags that ask for it.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--generations {} --seed {} --rate {}", self.generations, self.seed, self.rate)
    }
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error {:.3}, {}% stalled", self.error, 100 * self.stalled / self.games.max(1))
    }
}
