//! A training run: what it was asked to do, and how far it has come.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::learner::Learner;
use super::progress::Progress;
use super::weights::Weights;
use crate::eval::nnue::shape::{BLOCK, Shape};
use crate::eval::nnue::{Net, file};
use crate::game::Variant;

/// The learning rate falls from the first, in a straight line, to this share of it.
const LAST_RATE_SHARE: f32 = 0.01;
/// The heads that a network gets when it first learns from files.
const HEADS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The run plays its own games.
    Generations(u32),
    /// It goes through files of games, and first widens the networks to so many blocks.
    Passes { passes: u32, blocks: u32 },
}

/// What a run was asked to do. It resumes only with the same schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub length: Length,
    pub seed: u64,
    pub rate: f32,
}

impl Schedule {
    /// The learning rate once this share of the run is done.
    pub(super) fn rate_at(&self, share: f32) -> f32 {
        self.rate * (1.0 - (1.0 - LAST_RATE_SHARE) * share)
    }

    /// The first layer's weights are rounded to multiples of this as it learns. A net that learns from files is
    /// one to ship, and the coarser step takes a third off its compressed size.
    pub(super) fn step(&self) -> i16 {
        if matches!(self.length, Length::Passes { .. }) { 4 } else { 1 }
    }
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

pub struct TrainingRun {
    pub schedule: Schedule,
    pub origin: Origin,
    /// The checksum that tells its files of games from others, if it learns from files.
    pub data: u32,
    /// The generations or blocks of games that are done, and that are planned.
    pub done: u32,
    pub planned: u32,
    pub curves: Vec<Progress>,
    pub(super) learners: Vec<Learner>,
}

impl TrainingRun {
    /// A run that starts from a net, or else from random weights, and will learn these variants of
    /// one family.
    pub fn new(schedule: Schedule, from: Option<&Net>, variants: &[Variant]) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(schedule.seed);
        let mut learners = Vec::<Learner>::new();
        let is_kin = |variant: &Variant| {
            variants.iter().any(|it| it.rules().family == variant.rules().family)
        };
        for variant in Variant::ALL.into_iter().filter(is_kin) {
            let embedded = Net::embedded(variant);
            let network = from.unwrap_or(&embedded).network(variant);
            let is_taught = variants.iter().any(|taught| network.variants.contains(taught));
            let is_held = learners.iter().any(|it| it.weights.variants.contains(&variant));
            if is_held || !is_taught && from.is_none() {
                continue;
            }
            let mut weights = match from {
                Some(_) => Weights::of(&network),
                None => Weights::random(network.variants.clone(), &mut random),
            };
            if let (Length::Passes { blocks, .. }, true) = (schedule.length, is_taught) {
                let old = weights.shape;
                let shape = Shape {
                    blocks: old.blocks.max(blocks as usize),
                    heads: if old.heads == 1 { HEADS } else { old.heads },
                    has_policy: old.has_policy || variant.rules().moves_per_turn == 1,
                };
                weights = weights.grown(shape, &mut random);
            }
            learners.push(Learner::new(weights, if is_taught { schedule.step() } else { 1 }));
        }
        let origin = from.map_or(Origin::Random, |net| Origin::Net(net.checksum()));
        let planned = if let Length::Generations(count) = schedule.length { count } else { 1 };
        Self { schedule, origin, data: 0, done: 0, planned, curves: Vec::new(), learners }
    }

    /// Which of the run's networks judges a variant.
    pub fn network_for(&self, variant: Variant) -> Option<usize> {
        self.learners.iter().position(|learner| learner.weights.variants.contains(&variant))
    }

    /// What it has to do, with so many blocks of games.
    pub fn planned_for(&self, blocks: usize) -> u32 {
        match self.schedule.length {
            Length::Generations(count) => count,
            Length::Passes { passes, .. } => {
                passes.saturating_mul(blocks.try_into().unwrap_or(u32::MAX))
            }
        }
    }

    /// The variants of a network, in words.
    pub fn name(&self, network: usize) -> String {
        let variants = self.learners[network].weights.variants.iter();
        variants.map(|variant| variant.name()).collect::<Vec<_>>().join(" and ")
    }

    /// The net file for the weights as they stand.
    pub fn net_file(&self) -> Vec<u8> {
        file::encode(&self.learners.iter().map(Learner::network).collect::<Vec<_>>())
    }
}

/// The flags that ask for it.
impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            Length::Generations(count) => write!(f, "--generations {count}")?,
            Length::Passes { passes, blocks } => {
                write!(f, "--data FILE… --passes {passes} --width {}", blocks as usize * BLOCK)?;
            }
        }
        write!(f, " --seed {} --rate {}", self.seed, self.rate)
    }
}
