//! Running a net, with the first layer updated from another position.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::features::{Active, Features};
use super::layers::{Lanes, Pairs, Row};
use super::moves::Surroundings;
use super::shape::MOST_BLOCKS;
use super::simd::{Kernel, Simd, SimdPath};
use super::{Nets, Network, outputs};
use crate::eval::{Calibration, Evaluator, Forecast, Prior};
use crate::game::{Position, Variant};

/// The features of a position, and the sums of their rows.
struct Accumulator {
    features: Features,
    sums: [Row; MOST_BLOCKS],
}

/// What an evaluation works in.
struct Scratch {
    gained: Active,
    lost: Active,
    /// Those of the last position.
    pairs: [Pairs; MOST_BLOCKS],
}

/// A variant, with its network and its calibration.
type Judge = (Variant, Arc<Network>, Calibration);

pub struct Nnue {
    nets: Nets,
    path: SimdPath,
    /// What the rest is for.
    judge: Option<Judge>,
    /// One for each mover, as each sees the board turned another way.
    accumulators: [Option<Accumulator>; 4],
    scratch: Scratch,
}

impl Nnue {
    pub fn new(nets: Nets, path: SimdPath) -> Self {
        let scratch =
            Scratch { gained: Active::EMPTY, lost: Active::EMPTY, pairs: Zeroable::zeroed() };
        Self { nets, path, judge: None, accumulators: Default::default(), scratch }
    }

    #[inline(always)]
    fn prepare(&mut self, variant: Variant) -> &Judge {
        self.judge.take_if(|(old, ..)| *old != variant);
        self.judge.get_or_insert_with(|| {
            self.accumulators = Default::default();
            (variant, self.nets.network(variant).clone(), self.nets.calibration(variant))
        })
    }

    /// With `keep`, later positions are updated from this one.
    fn evaluate(&mut self, position: &Position, keep: bool) -> Forecast {
        self.prepare(position.variant());
        let &(_, ref network, calibration) =
            self.judge.as_ref().expect("it has just been prepared");
        let accumulator = &mut self.accumulators[position.seat().index()];
        let scratch = &mut self.scratch;
        self.path.run(Inference { network, calibration, accumulator, scratch, position, keep })
    }
}

impl Evaluator for Nnue {
    fn estimate(&mut self, position: &Position) -> Forecast {
        self.evaluate(position, true)
    }

    fn estimate_sibling(&mut self, position: &Position) -> Forecast {
        self.evaluate(position, false)
    }

    fn policy(&mut self, position: &Position, priors: &mut [Prior]) -> Option<Forecast> {
        self.prepare(position.variant()).1.policy()?;
        let forecast = self.estimate(position);
        let (_, network, _) = self.judge.as_ref()?;
        let pairs = self.scratch.pairs[..network.shape.blocks].as_flattened();
        self.path.run(Logits { network, pairs, position, priors }).map(|()| forecast)
    }
}

struct Inference<'a> {
    network: &'a Network,
    calibration: Calibration,
    accumulator: &'a mut Option<Accumulator>,
    scratch: &'a mut Scratch,
    position: &'a Position,
    keep: bool,
}

impl Kernel for Inference<'_> {
    type Output = Forecast;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Forecast {
        let Self { network, calibration, accumulator, scratch, position, keep } = self;
        let Scratch { gained, lost, pairs } = scratch;
        let features = Features::of(simd, position);
        let (old, lost, keep) = match accumulator {
            Some(old) => {
                features.changes(simd, &old.features, gained, lost);
                (old, lost.as_slice(), keep)
            }
            None => {
                features.list(simd, gained);
                let sums = [Row::ZERO; MOST_BLOCKS];
                (
                    accumulator.insert(Accumulator { features: features.clone(), sums }),
                    &[][..],
                    true,
                )
            }
        };
        for ((rows, sums), pairs) in network.blocks().zip(&mut old.sums).zip(&mut *pairs) {
            if keep {
                *sums = sums.update(simd, rows, gained.as_slice(), lost);
                sums.pairs(simd, pairs);
            } else {
                sums.update(simd, rows, gained.as_slice(), lost).pairs(simd, pairs);
            }
        }
        if keep {
            old.features = features;
        }
        let pairs = pairs[..network.shape.blocks].as_flattened();
        outputs::forecast(&network.outputs(simd, pairs, position), position, calibration)
    }
}

struct Logits<'a> {
    network: &'a Network,
    pairs: &'a [Lanes],
    position: &'a Position,
    priors: &'a mut [Prior],
}

impl Kernel for Logits<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<()> {
        let policy = self.network.policy()?;
        let (weights, around) = (policy.weights(simd, self.pairs), Surroundings::of(self.position));
        for prior in self.priors {
            prior.logit = policy.logit(simd, weights, around.features(prior.of));
        }
        Some(())
    }
}
