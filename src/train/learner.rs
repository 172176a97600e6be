//! Fitting one network to batches of examples, by Adam with weight decay. The result does not depend on the number
//! of threads.
//!
//! Adding each example's slopes to the gradient of each of its features would touch memory all over.
//! The slopes are kept instead, and each feature gathers those of its examples and steps at once.

use super::backprop::{Backprop, Gradient, SHARE, Slopes, Snapshot};
use super::loss::Loss;
use super::weights::{LARGEST_WEIGHT, TILE, TILES, Tile, Weights, largest_weight};
use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::layers::Row;
use crate::eval::nnue::{Kernel, Network, Simd, SimdPath};
use crate::parallel::Pool;
use crate::selfplay::Example;

/// The step of each block is cut into so many jobs for each thread, since features differ in their work.
const JOBS_PER_THREAD: usize = 2;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.998;
/// Added to the gradient's size. It keeps the rows of rare features from taking full steps on the
/// word of one example.
const DAMPING: f32 = 0.05;
/// The later layers learn this many times as fast as the first, in which a hundred rows move each sum at once.
const LATER_LAYERS_RATE: f32 = 3.0;

pub struct Learner {
    pub weights: Weights,
    /// The first layer as the engine will have it, in multiples of `step`.
    rows: Vec<Row>,
    pub step: i16,
    gradients: Vec<Gradient>,
    /// By share, tile and example.
    slopes: Vec<Slopes>,
}

impl Learner {
    pub fn new(weights: Weights, step: i16) -> Self {
        let rows = weights.quantised_rows(step);
        Self { weights, rows, step, gradients: Vec::new(), slopes: Vec::new() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Follows a change that was made to the weights.
    pub fn requantise(&mut self) {
        self.rows = self.weights.quantised_rows(self.step);
    }

    pub fn network(&self) -> Network {
        let Weights { variants, shape, floats: [floats, ..], .. } = &self.weights;
        Network::new(
            variants.clone(),
            *shape,
            self.weights.quantised_rows(self.step),
            floats.clone(),
        )
    }

    /// The loss of a batch, which is not learned from.
    pub fn measure(&mut self, batch: &[&Example], pool: &Pool) -> Loss {
        let (shape, floats) = (self.weights.shape, &self.weights.floats[0]);
        let mut transposed = floats.clone();
        let heads = (0..shape.heads).flat_map(|head| [shape.hidden(head), shape.output(head)]);
        for layer in heads.chain(shape.has_policy.then(|| shape.policy())) {
            for (input, weights) in floats[layer.weights()].chunks(layer.outputs).enumerate() {
                let column = transposed[layer.weights()][input..].iter_mut().step_by(layer.inputs);
                column.zip(weights).for_each(|(copy, &weight)| *copy = weight);
            }
        }
        let weights = Snapshot { shape, rows: &self.rows, floats, transposed: &transposed };
        let (shares, stride) = (batch.len().div_ceil(SHARE), shape.blocks * TILES * SHARE);
        self.gradients.resize_with(shares, Gradient::default);
        self.slopes.resize(shares * stride, Slopes([0; TILE]));
        let outputs = self.gradients.iter_mut().zip(self.slopes.chunks_mut(stride));
        let mut jobs: Vec<_> = batch.chunks(SHARE).zip(outputs).collect();
        pool.for_each(&mut jobs, |(examples, (gradient, slopes))| {
            SimdPath::best().run(Backprop { weights, examples, gradient, slopes });
        });
        let mut loss = Loss::default();
        self.gradients.iter().for_each(|gradient| loss += gradient.loss);
        loss
    }

    /// Takes one step, and returns the loss before it.
    pub fn learn(&mut self, batch: &[&Example], rate: f32, weight_decay: f32, pool: &Pool) -> Loss {
        let loss = self.measure(batch, pool);
        let Self { weights, rows, step, gradients, slopes, .. } = self;
        let stride = weights.shape.blocks * TILES * SHARE;
        let shares = gradients.len().div_ceil(pool.threads()).max(1);
        let mut indexes: Vec<_> =
            gradients.chunks(shares).enumerate().map(|it| (it, Index::default())).collect();
        pool.for_each(&mut indexes, |((group, gradients), index)| {
            *index = Index::of(gradients, *group * shares * stride, stride);
        });
        let indexes: Vec<_> = indexes.into_iter().map(|(_, index)| index).collect();

        let mut jobs = Vec::new();
        let length = FEATURES.div_ceil(JOBS_PER_THREAD * pool.threads());
        let blocks = weights.rows.chunks_mut(FEATURES).zip(rows.chunks_mut(FEATURES));
        for (block, (tiles, rows)) in blocks.enumerate() {
            let slopes = &slopes[block * TILES * SHARE..];
            let parts = tiles.chunks_mut(length).zip(rows.chunks_mut(length));
            jobs.extend(parts.enumerate().map(|(part, (tiles, rows))| {
                let first = part * length;
                Step::Rows(RowSteps {
                    first,
                    tiles,
                    rows,
                    indexes: &indexes,
                    slopes,
                    step: *step,
                    weight_decay,
                })
            }));
        }
        let length = weights.shape.floats().div_ceil(JOBS_PER_THREAD * pool.threads());
        let [floats, mean, square] = weights.floats.each_mut().map(|it| it.chunks_mut(length));
        for (part, (floats, (mean, square))) in floats.zip(mean.zip(square)).enumerate() {
            let first = part * length;
            jobs.push(Step::Floats { first, floats, moments: [mean, square], gradients });
        }
        pool.for_each(&mut jobs, |job| SimdPath::best().run((job, rate)));
        loss
    }
}

/// The examples of some shares, by feature.
#[derive(Default)]
struct Index {
    /// Where each feature's examples start in the list.
    starts: Vec<u32>,
    /// Each is given as the place of its slopes for the first tile.
    examples: Vec<u32>,
}

impl Index {
    /// The slopes of the first share start at `first`, and those of each other one `stride` further on.
    fn of(gradients: &[Gradient], first: usize, stride: usize) -> Self {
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
                    examples[*next as usize] = (first + share * stride + index) as u32;
                    *next += 1;
                }
            }
        }
        Self { starts, examples }
    }

    #[inline(always)]
    fn examples(&self, feature: usize) -> &[u32] {
        &self.examples[self.starts[feature] as usize..self.starts[feature + 1] as usize]
    }
}

/// One thread's job in a step.
enum Step<'a> {
    Rows(RowSteps<'a>),
    /// The floats from the `first` on.
    Floats {
        first: usize,
        floats: &'a mut [f32],
        moments: [&'a mut [f32]; 2],
        gradients: &'a [Gradient],
    },
}

/// The rows of one block, from the `first` feature on.
struct RowSteps<'a> {
    first: usize,
    tiles: &'a mut [[Tile; TILES]],
    rows: &'a mut [Row],
    indexes: &'a [Index],
    slopes: &'a [Slopes],
    step: i16,
    weight_decay: f32,
}

/// A job, with the learning rate.
impl Kernel for (&mut Step<'_>, f32) {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let (job, rate) = self;
        match job {
            Step::Rows(rows) => rows.take(rate),
            Step::Floats { first, floats, moments: [mean, square], gradients } => {
                let mut total = vec![0.0; floats.len()];
                for gradient in *gradients {
                    for (total, slope) in total.iter_mut().zip(&gradient.floats[*first..]) {
                        *total += slope;
                    }
                }
                adam(floats, &total, [mean, square], LATER_LAYERS_RATE * rate, LARGEST_WEIGHT);
            }
        }
    }
}

impl RowSteps<'_> {
    #[inline(always)]
    fn take(&mut self, rate: f32) {
        for tile in 0..TILES {
            let slopes = &self.slopes[tile * SHARE..];
            for ((tiles, row), feature) in
                self.tiles.iter_mut().zip(&mut *self.rows).zip(self.first..)
            {
                if self.indexes.iter().all(|index| index.examples(feature).is_empty()) {
                    continue;
                }
                let mut left = [0.0; TILE];
                let mut right = [0.0; TILE];
                for index in self.indexes {
                    for &example in index.examples(feature) {
                        let Slopes(slopes) = &slopes[example as usize];
                        for pair in 0..TILE {
                            left[pair] += f32::from_bits(slopes[pair] & 0xffff_0000);
                        }
                        for pair in 0..TILE {
                            right[pair] += f32::from_bits(slopes[pair] << 16);
                        }
                    }
                }
                let [weights, mean, square] = &mut tiles[tile].0;
                let kept = if feature == BIAS { 1.0 } else { 1.0 - rate * self.weight_decay };
                weights.as_flattened_mut().iter_mut().for_each(|weight| *weight *= kept);
                let moments = [mean.as_flattened_mut(), square.as_flattened_mut()];
                let largest = largest_weight(feature);
                adam(
                    weights.as_flattened_mut(),
                    [left, right].as_flattened(),
                    moments,
                    rate,
                    largest,
                );
                tiles[tile].quantise(tile, self.step, row);
            }
        }
    }
}

#[inline(always)]
fn adam(
    weights: &mut [f32],
    gradient: &[f32],
    [mean, square]: [&mut [f32]; 2],
    rate: f32,
    largest: f32,
) {
    // Keeps the moments of a dead unit from fading into subnormal floats, which are slow.
    const FLOOR: f32 = 1e-12;
    let moments = mean.iter_mut().zip(square);
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = gradient + FLOOR;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *square += (1.0 - VARIANCE_MEMORY) * (slope * slope - *square);
        let step = rate * *mean / (square.sqrt() + DAMPING);
        *weight = (*weight - step).clamp(-largest, largest);
    }
}
