//! Fitting one network to batches of examples, by Adam. The result does not depend on the number
//! of threads.
//!
//! Adding each example's slopes to the gradient of each of its features would touch memory all over.
//! The slopes are kept instead, and each feature gathers those of its examples and steps at once.

use super::backprop::{Backprop, Gradient, Loss, Model, SHARE, Slopes};
use super::weights::{TILE, TILES, Tile, Weights, WithMoments};
use crate::eval::nnue::features::{Active, FEATURES, Listing};
use crate::eval::nnue::layers::Row;
use crate::eval::nnue::{Kernel, Network, Simd, SimdPath};
use crate::parallel::Pool;
use crate::selfplay::Example;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.998;
/// Added to the gradient's size. It keeps the rows of rare features from taking full steps on the
/// word of one example.
const DAMPING: f32 = 0.05;
/// Keeps the sums of the quantised rows far from overflowing.
const LARGEST_WEIGHT: f32 = 4.0;
/// A feature's step in the net file doubles for each of these: it holds in fewer than one of so many positions.
const RARITIES: [usize; 3] = [40, 160, 640];

pub struct Learner {
    pub weights: Weights,
    /// The first layer as the engine will have it, in multiples of `step`.
    rows: Vec<Row>,
    pub step: i16,
    /// For each feature, the step of its rows in the net file.
    file_steps: Vec<i16>,
    gradients: Vec<Gradient>,
    /// By share, tile and example.
    slopes: Vec<Slopes>,
}

impl Learner {
    pub fn new(weights: Weights, step: i16) -> Self {
        let (rows, file_steps) = (weights.quantised_rows(|_| step), vec![step; FEATURES]);
        Self { weights, rows, step, file_steps, gradients: Vec::new(), slopes: Vec::new() }
    }

    /// Has the net file round a feature's rows more coarsely, the rarer it is among these examples. That
    /// costs little accuracy, and takes a fifth off the compressed size.
    pub fn coarsen_rare_features(&mut self, examples: &[Example]) {
        let (mut counts, mut active) = (vec![0; FEATURES], Active::EMPTY);
        for Example { position, .. } in examples {
            SimdPath::best().run(Listing { position, active: &mut active });
            active.as_slice().iter().for_each(|&feature| counts[usize::from(feature)] += 1);
        }
        for (step, count) in self.file_steps.iter_mut().zip(counts) {
            let is_rarer = |one_in: &&usize| count * *one_in < examples.len();
            *step = self.step << RARITIES.iter().filter(is_rarer).count();
        }
    }

    pub fn network(&self) -> Network {
        let Weights { variants, shape, floats: [floats, ..], .. } = &self.weights;
        let rows = self.weights.quantised_rows(|feature| self.file_steps[feature]);
        Network::new(variants.clone(), *shape, rows, floats.clone())
    }

    /// The loss of a batch, which is not learned from.
    pub fn measure(&mut self, batch: &mut [&Example], pool: &Pool) -> Loss {
        let (shape, floats) = (self.weights.shape, &self.weights.floats[0]);
        batch.sort_by_key(|example| shape.head_for(&example.position));
        let mut transposed = floats.clone();
        let heads = (0..shape.heads).flat_map(|head| [shape.hidden(head), shape.output(head)]);
        for layer in heads.chain(shape.has_policy.then(|| shape.policy())) {
            for (input, weights) in floats[layer.weights()].chunks(layer.outputs).enumerate() {
                let column = transposed[layer.weights()][input..].iter_mut().step_by(layer.inputs);
                column.zip(weights).for_each(|(copy, &weight)| *copy = weight);
            }
        }
        let model = Model { shape, rows: &self.rows, floats, transposed: &transposed };
        let (shares, stride) = (batch.len().div_ceil(SHARE), shape.blocks * TILES * SHARE);
        self.gradients.resize_with(shares, Gradient::default);
        self.slopes.resize(shares * stride, Slopes([0; TILE]));
        let outputs = self.gradients.iter_mut().zip(self.slopes.chunks_mut(stride));
        let mut jobs: Vec<_> = batch.chunks(SHARE).zip(outputs).collect();
        pool.for_each(&mut jobs, |(examples, (gradient, slopes))| {
            SimdPath::best().run(Backprop { model, examples, gradient, slopes });
        });
        let mut loss = Loss::default();
        self.gradients.iter().for_each(|gradient| loss += gradient.loss);
        loss
    }

    /// Takes one step, and returns the loss before it.
    pub fn learn(&mut self, batch: &mut [&Example], rate: f32, pool: &Pool) -> Loss {
        let loss = self.measure(batch, pool);
        let Self { weights, rows, step, gradients, slopes, .. } = self;
        let (starts, examples) = by_feature(gradients, weights.shape.blocks * TILES * SHARE);
        let (mut jobs, length) = (Vec::new(), FEATURES.div_ceil(pool.threads()));
        let blocks = weights.rows.chunks_mut(FEATURES).zip(rows.chunks_mut(FEATURES));
        for (block, (tiles, rows)) in blocks.enumerate() {
            for (part, (tiles, rows)) in
                tiles.chunks_mut(length).zip(rows.chunks_mut(length)).enumerate()
            {
                let (starts, slopes) = (&starts[part * length..], &slopes[block * TILES * SHARE..]);
                jobs.push(RowSteps {
                    tiles,
                    rows,
                    starts,
                    examples: &examples,
                    slopes,
                    rate,
                    step: *step,
                });
            }
        }
        pool.for_each(&mut jobs, |job| SimdPath::best().run(job));
        SimdPath::best().run(FloatStep { floats: &mut weights.floats, gradients, rate });
        loss
    }
}

/// Where each feature's examples start in one list, and that list. An example is given as the place
/// of its slopes for the first tile.
fn by_feature(gradients: &[Gradient], stride: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; FEATURES + 2];
    for gradient in gradients {
        gradient.features.iter().for_each(|&feature| starts[usize::from(feature) + 2] += 1);
    }
    (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
    let mut examples = vec![0; starts[FEATURES + 1] as usize];
    for (share, Gradient { features, ends, .. }) in gradients.iter().enumerate() {
        let mut start = 0;
        for (index, &end) in ends.iter().enumerate() {
            for &feature in &features[std::mem::replace(&mut start, end)..end] {
                let next = &mut starts[usize::from(feature) + 1];
                examples[*next as usize] = (share * stride + index) as u32;
                *next += 1;
            }
        }
    }
    (starts, examples)
}

/// The step for some rows of one block.
struct RowSteps<'a> {
    tiles: &'a mut [[Tile; TILES]],
    rows: &'a mut [Row],
    starts: &'a [u32],
    examples: &'a [u32],
    slopes: &'a [Slopes],
    rate: f32,
    step: i16,
}

impl Kernel for &mut RowSteps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        for tile in 0..TILES {
            let slopes = &self.slopes[tile * SHARE..];
            let rows = self.tiles.iter_mut().zip(&mut *self.rows);
            for ((tiles, row), range) in rows.zip(self.starts.windows(2)) {
                if range[0] == range[1] {
                    continue;
                }
                let (mut left, mut right) = ([0.0; TILE], [0.0; TILE]);
                for &example in &self.examples[range[0] as usize..range[1] as usize] {
                    let Slopes(slopes) = &slopes[example as usize];
                    for pair in 0..TILE {
                        left[pair] += f32::from_bits(slopes[pair] & 0xffff_0000);
                    }
                    for pair in 0..TILE {
                        right[pair] += f32::from_bits(slopes[pair] << 16);
                    }
                }
                let [weights, mean, square] = &mut tiles[tile].0;
                let moments = [mean.as_flattened_mut(), square.as_flattened_mut()];
                adam(weights.as_flattened_mut(), [left, right].as_flattened(), moments, self.rate);
                tiles[tile].quantise(tile, self.step, row);
            }
        }
    }
}

struct FloatStep<'a> {
    floats: &'a mut WithMoments<Vec<f32>>,
    gradients: &'a mut [Gradient],
    rate: f32,
}

impl Kernel for FloatStep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Some((total, others)) = self.gradients.split_first_mut() else { return };
        for other in others {
            for (total, slope) in total.floats.iter_mut().zip(&other.floats) {
                *total += slope;
            }
        }
        let [weights, mean, square] = self.floats;
        adam(weights, &total.floats, [mean, square], self.rate);
    }
}

#[inline(always)]
fn adam(weights: &mut [f32], gradient: &[f32], [mean, square]: [&mut [f32]; 2], rate: f32) {
    // Keeps the moments of a dead unit from fading into subnormal floats, which are slow.
    const FLOOR: f32 = 1e-12;
    let moments = mean.iter_mut().zip(square);
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = gradient + FLOOR;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - VARIANCE_MEMORY) * (slope * slope - *square);
        let step = rate * *mean / (square.sqrt() + DAMPING);
        *weight = (*weight - step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
}
