//! Fitting one network to the latest samples, by Adam.

use std::collections::VecDeque;

use super::gradient;
use super::selfplay::Example;
use super::weights::Weights;
use crate::eval::nnue::features::FEATURES;
use crate::eval::nnue::{Kernel, SimdPath};
use crate::game::Rng;

const BATCH: usize = 1024;
/// How often each sample is learned from, on average.
const REPLAYS: usize = 4;
/// Older targets come from weaker nets, so only the last quarter of all samples is kept, and no
/// more than this many: 200 MB.
const MOST_SAMPLES: usize = 1_000_000;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.998;
/// Added to the gradient's size. It keeps the rows of rare inputs from taking full steps on the
/// word of one sample.
const DAMPING: f32 = 0.05;
/// Keeps the sums of the quantised rows far from overflowing.
const LARGEST_WEIGHT: f32 = 4.0;

pub struct Learner {
    pub weights: Weights,
    /// The running mean of the gradient, and of its square.
    pub moments: [Weights; 2],
    gradient: Weights,
    touched: Vec<bool>,
    samples: VecDeque<Example>,
    seen: usize,
    /// The samples that came since the last lesson.
    fresh: usize,
}

impl Learner {
    pub fn new(weights: Weights) -> Self {
        let mut moments = [Weights::zero(), Weights::zero()];
        // As if the gradient had been large, so that the first steps are small.
        moments[1].numbers_mut().for_each(|square| *square = 1.0);
        let (gradient, touched) = (Weights::zero(), vec![false; FEATURES]);
        let samples = VecDeque::new();
        Self { weights, moments, gradient, touched, samples, seen: 0, fresh: 0 }
    }

    pub fn remember(&mut self, samples: Vec<Example>) {
        self.seen += samples.len();
        self.fresh += samples.len();
        self.samples.extend(samples);
        let keep = (self.seen / 4).max(self.fresh).min(MOST_SAMPLES);
        self.samples.drain(..self.samples.len().saturating_sub(keep));
    }

    /// Learns in proportion to the new samples. Returns the root mean squared error, in points.
    pub fn learn(&mut self, rate: f32, rng: &mut Rng) -> f32 {
        let batches = (std::mem::take(&mut self.fresh) * REPLAYS).div_ceil(BATCH);
        let mut error = 0.0;
        for _ in 0..batches {
            let pick = |_| self.samples[rng.below(self.samples.len())];
            let batch = (0..BATCH).map(pick).collect();
            error += SimdPath::best().run(AdamStep { learner: self, batch, rate });
        }
        (error / batches.max(1) as f32).sqrt()
    }
}

struct AdamStep<'a> {
    learner: &'a mut Learner,
    batch: Vec<Example>,
    rate: f32,
}

impl Kernel for AdamStep<'_> {
    /// The mean squared error before the step.
    type Output = f32;

    #[inline(always)]
    fn run(self) -> f32 {
        let Learner { weights, moments: [mean, square], gradient, touched, .. } = self.learner;
        let mut error = 0.0;
        for sample in &self.batch {
            error += gradient::add(weights, sample, gradient, touched);
        }
        for (input, touched) in touched.iter_mut().enumerate() {
            if std::mem::take(touched) {
                let moments = [&mut mean.rows[input].0[..], &mut square.rows[input].0[..]];
                adam(&mut weights.rows[input].0, &mut gradient.rows[input].0, moments, self.rate);
            }
        }
        let moments = mean.head.parts_mut().into_iter().zip(square.head.parts_mut());
        let parts = weights.head.parts_mut().into_iter().zip(gradient.head.parts_mut());
        for ((weights, gradient), moments) in parts.zip(moments) {
            adam(weights, gradient, moments.into(), self.rate);
        }
        error / BATCH as f32
    }
}

/// Moves the weights one step, and clears the gradient.
#[inline(always)]
fn adam(weights: &mut [f32], gradient: &mut [f32], [mean, square]: [&mut [f32]; 2], rate: f32) {
    // Keeps the moments of a dead unit from fading into subnormal floats, which are slow.
    const FLOOR: f32 = 1e-12;
    let moments = mean.iter_mut().zip(square);
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = std::mem::take(gradient) + FLOOR;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - VARIANCE_MEMORY) * (slope * slope - *square);
        let step = rate * *mean / (square.sqrt() + DAMPING);
        *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}
