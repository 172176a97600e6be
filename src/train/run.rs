//! A training run: what it was asked to do, and how far it has come.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::learner::Learner;
use super::progress::Progress;
use super::weights::Weights;
use crate::eval::nnue::byte_rows::BYTE_STEP;
use crate::eval::nnue::shape::{BLOCK, FeatureSet, Shape};
use crate::eval::nnue::{Net, Nets, file};
use crate::eval::{Calibration, Variants};
use crate::game::Variant;

/// The learning rate falls from the first, in a straight line, to this share of it.
const LAST_RATE_SHARE: f32 = 0.01;
/// The first layer's weights are rounded to multiples of this as it learns, which takes a third off the
/// compressed size of the net.
const STEP: i16 = BYTE_STEP;

/// What a run was asked to do. It resumes only with the same schedule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// How often it goes through its games. None stands for a run of an earlier release that played its
    /// own, of which only the weights can be used.
    pub passes: u32,
    /// It first widens the networks to so many blocks.
    pub blocks: u32,
    pub seed: u64,
    pub rate: f32,
    /// Each step takes this times the rate, as a share, off the first layer's weights.
    pub weight_decay: f32,
}

impl Schedule {
    /// The learning rate once this share of the run is done.
    pub(super) fn rate_at(&self, share: f32) -> f32 {
        self.rate * (1.0 - (1.0 - LAST_RATE_SHARE) * share)
    }

    /// The chance for new weights. Each use has its own stream.
    pub(super) fn random(&self, stream: u64) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(u64::MAX / 2 + stream);
        random
    }
}

/// The weights that a run started with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Random,
    /// The net with this checksum.
    Net(u32),
}

pub struct TrainingRun {
    pub schedule: Schedule,
    pub origin: Origin,
    /// The checksum that tells its files of games from others.
    pub data: u32,
    /// The blocks of games that are done, and that are planned.
    pub done: u32,
    pub planned: u32,
    /// Whether `train` has taken its last step.
    pub is_calibrated: bool,
    pub curves: Vec<Progress>,
    pub(super) learners: Vec<Learner>,
}

impl TrainingRun {
    /// A run that will learn these variants of one family. It starts from their networks in `nets`, and
    /// keeps the family's others as they are. From a `Random` origin it takes only which variants share
    /// a network.
    pub fn new(schedule: Schedule, origin: Origin, nets: &Nets, variants: &[Variant]) -> Self {
        let mut random = schedule.random(0);
        let mut learners = Vec::<Learner>::new();
        let is_kin = |variant: &Variant| {
            variants.iter().any(|it| it.rules().family == variant.rules().family)
        };
        for variant in Variant::ALL.into_iter().filter(is_kin) {
            let network = nets.network(variant);
            let is_taught = variants.iter().any(|&taught| network.variants.contains(taught));
            let is_held = learners.iter().any(|it| it.weights.variants.contains(variant));
            let weights = match origin {
                _ if is_held => continue,
                Origin::Net(_) => Weights::of(network),
                Origin::Random if is_taught => {
                    let unfitted =
                        network.variants.iter().map(|it| (it, Calibration::unfitted(it)));
                    Weights::random(Variants(unfitted.collect()), &mut random)
                }
                Origin::Random => continue,
            };
            learners.push(Learner::new(weights, if is_taught { STEP } else { 1 }));
        }
        Self {
            schedule,
            origin,
            data: 0,
            done: 0,
            planned: 1,
            is_calibrated: false,
            curves: Vec::new(),
            learners,
        }
    }

    /// Another run, which goes on from this one's weights before their rounding, and from the calibration
    /// of the net that it [has made](Self::has_made).
    pub fn followed_by(mut self, schedule: Schedule, net: &Net) -> Self {
        for (learner, network) in self.learners.iter_mut().zip(net.networks()) {
            learner.weights.variants.clone_from(&network.variants);
        }
        Self {
            schedule,
            data: 0,
            done: 0,
            planned: 1,
            is_calibrated: false,
            curves: Vec::new(),
            ..self
        }
    }

    /// Gives the networks of these variants the schedule's width, at least so many heads, rows that fit bytes, and
    /// a policy and the lean features if a turn is one move.
    pub fn grow(&mut self, variants: &[Variant], heads: usize) {
        let mut random = self.schedule.random(1);
        for &variant in variants {
            let Some(index) = self.network_for(variant) else { continue };
            let learner = &mut self.learners[index];
            let old = learner.weights.shape;
            let is_one_move =
                learner.weights.variants.iter().all(|it| it.rules().moves_per_turn == 1);
            let shape = Shape {
                features: if is_one_move { FeatureSet::Lean } else { old.features },
                blocks: old.blocks.max(self.schedule.blocks as usize),
                heads: if heads.is_multiple_of(old.heads) { heads } else { old.heads },
                has_policy: old.has_policy || variant.rules().moves_per_turn == 1,
            };
            if shape != old {
                learner.weights = learner.weights.grown(shape, &mut random);
            }
            learner.weights.clip_rows();
            learner.requantise();
        }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.planned
    }

    /// Which of the run's networks judges a variant.
    pub fn network_for(&self, variant: Variant) -> Option<usize> {
        self.learners.iter().position(|learner| learner.weights.variants.contains(variant))
    }

    /// What it has to do, with so many blocks of games.
    pub fn planned_for(&self, blocks: usize) -> u32 {
        self.schedule.passes.saturating_mul(blocks.try_into().unwrap_or(u32::MAX))
    }

    /// The variants of a network, in words.
    pub fn name(&self, network: usize) -> String {
        let variants = self.learners[network].weights.variants.iter();
        variants.map(Variant::name).collect::<Vec<_>>().join(" and ")
    }

    pub fn set_calibration(&mut self, variant: Variant, calibration: Calibration) {
        let all = self.learners.iter_mut().flat_map(|learner| &mut learner.weights.variants.0);
        all.filter(|(known, _)| *known == variant).for_each(|(_, old)| *old = calibration);
    }

    /// The net file for the weights as they stand.
    pub fn net_file(&self) -> Vec<u8> {
        file::encode(&self.learners.iter().map(Learner::network).collect::<Vec<_>>())
    }

    /// Whether a net was written from these weights. A file holds the later layers without rounding.
    pub fn has_made(&self, net: &Net) -> bool {
        let own = self.learners.iter().map(|learner| &learner.weights.floats[0]);
        net.networks().map(|network| &network.floats).eq(own)
    }
}

/// The flags that ask for it.
impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { passes, blocks, seed, rate, .. } = self;
        let width = *blocks as usize * BLOCK;
        write!(f, "--passes {passes} --width {width} --seed {seed} --rate {rate}")
    }
}
