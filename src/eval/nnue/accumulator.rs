//! Running a net, with the first layer updated from another position.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::features::{Active, FEATURES, Features};
use super::layers::{Change, Pairs, Row};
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
        let shape = self.prepare(position.variant()).1.shape;
        if !shape.has_policy {
            return None;
        }
        let forecast = self.estimate(position);
        let (_, network, _) = self.judge.as_ref()?;
        let pairs = &self.scratch.pairs[..shape.blocks];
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
        let change = Change { gained: gained.as_slice(), lost };
        let mut block = 0;
        while let rows @ [_, ..] = &network.blocks()[block..] {
            let rest = (rows, &mut old.sums[block..], &mut pairs[block..]);
            // The end of a loop is hard to predict, so two blocks share one if the registers hold them.
            if S::REGISTER_VECTORS >= 16 && rows.len() >= 2 {
                first_layer::<S, 2>(simd, change, rest, keep);
                block += 2;
            } else {
                first_layer::<S, 1>(simd, change, rest, keep);
                block += 1;
            }
        }
        if keep {
            old.features = features;
        }
        let pairs = &pairs[..network.shape.blocks];
        outputs::forecast(&network.outputs(simd, pairs, position), position, calibration)
    }
}

/// Gives the pairs of the first `BLOCKS` blocks after a change. With `keep`, their sums change too.
#[inline(always)]
fn first_layer<S: Simd, const BLOCKS: usize>(
    simd: S,
    change: Change<'_>,
    (rows, sums, pairs): (&[[Row; FEATURES]], &mut [Row], &mut [Pairs]),
    keep: bool,
) {
    let (Some(rows), Some(sums)) = (rows.first_chunk(), sums.first_chunk_mut::<BLOCKS>()) else {
        return;
    };
    let changed = change.apply(simd, sums, rows);
    for block in 0..BLOCKS {
        changed[block].pairs(simd, &mut pairs[block]);
    }
    if keep {
        *sums = changed;
    }
}

struct Logits<'a> {
    network: &'a Network,
    pairs: &'a [Pairs],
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
