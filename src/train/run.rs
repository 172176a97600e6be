//! A training run: generations of self-play and learning, and its checkpoint.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::learner::Learner;
use super::selfplay;
use super::weights::Weights;
use crate::eval::nnue::{NETWORKS, Net, network_for};
use crate::eval::{Evaluation, NetError};
use crate::game::{Ending, Rng, Variant};
use crate::parallel::Pool;

/// The games of one generation.
pub const GAMES: [(Variant, usize); 3] =
    [(Variant::Chaturaji, 140), (Variant::Cubic, 60), (Variant::Diceless, 50)];
/// The learning rate falls from the first, in a straight line, to this share of it.
const LAST_RATE_SHARE: f32 = 0.01;

/// What a run was asked to do. It resumes only with the same schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub generations: u32,
    pub seed: u64,
    pub rate: f32,
}

/// The weights that a run started with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A checkpoint of version 1 does not say.
    Unknown,
    Random,
    /// The net with this checksum.
    Net(u32),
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

pub struct TrainingRun {
    pub schedule: Schedule,
    pub origin: Origin,
    /// How many generations are done.
    pub generation: u32,
    pub learners: [Learner; NETWORKS],
}

impl TrainingRun {
    /// A run that starts from a net, or else from random weights.
    pub fn new(schedule: Schedule, from: Option<&Net>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(schedule.seed);
        let learners = std::array::from_fn(|index| {
            Learner::new(match from {
                Some(net) => Weights::of(&net.networks()[index]),
                None => Weights::random(&mut random),
            })
        });
        let origin = from.map_or(Origin::Random, |net| Origin::Net(net.checksum()));
        Self { schedule, origin, generation: 0, learners }
    }

    /// The net file for the weights as they stand.
    pub fn net_file(&self) -> Vec<u8> {
        Net::encode(&self.learners.each_ref().map(|learner| learner.weights.quantised()))
    }

    /// Plays one generation of games, while the learners study those before it. The result does
    /// not depend on the number of threads.
    pub fn advance(&mut self, pool: &Pool) -> Result<[Health; NETWORKS], NetError> {
        let evaluation = &Evaluation::from(Net::from_bytes(&self.net_file())?.unsharpened());
        let Schedule { generations, seed, rate } = self.schedule;
        let rate =
            rate * (1.0 - (1.0 - LAST_RATE_SHARE) * self.generation as f32 / generations as f32);
        let mut rngs = (u64::from(self.generation) << 32..).map(|stream| Rng::seeded(seed, stream));
        let variants = GAMES.into_iter().flat_map(|(variant, games)| vec![variant; games]);
        let mut games: Vec<_> = variants.map(|variant| (variant, None)).collect();
        let mut health = [Health::default(); NETWORKS];
        let mut jobs: Vec<Box<dyn FnMut() + Send>> = Vec::new();
        for ((learner, health), mut rng) in self.learners.iter_mut().zip(&mut health).zip(&mut rngs)
        {
            jobs.push(Box::new(move || health.error = learner.learn(rate, &mut rng)));
        }
        for ((variant, game), mut rng) in games.iter_mut().zip(rngs) {
            jobs.push(Box::new(move || {
                *game = Some(selfplay::play(evaluation, *variant, &mut rng))
            }));
        }
        pool.for_each(&mut { jobs }, |job| job());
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
impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--generations {} --seed {} --rate {}", self.generations, self.seed, self.rate)
    }
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error {:.3}, {}% stalled", self.error, 100 * self.stalled / self.games.max(1))
    }
}
