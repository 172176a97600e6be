//! The gradient of the [loss](super::loss) of some examples. The first layer runs on its rounded weights, as
//! it will in the engine.

use arrayvec::ArrayVec;

use super::loss::{Loss, output_slopes};
use super::weights::{TILE, TILES};
use crate::eval::exp;
use crate::eval::nnue::features::{Active, Change, FEATURES, Features};
use crate::eval::nnue::layers::{ONE, Row, sums_of};
use crate::eval::nnue::moves::{MoveFeatures, for_each_move};
use crate::eval::nnue::shape::{FeatureSet, HIDDEN, MOST_BLOCKS, OUTPUTS, PAIRS, Shape, Span};
use crate::eval::nnue::{Kernel, Simd, SimdPath};
use crate::game::{MOST_MOVES, Position};
use crate::selfplay::Example;

/// The examples that one thread takes at a time.
pub const SHARE: usize = 512;

type Units = [f32; HIDDEN];
/// A number for each pair of each block.
type ByPair = [[f32; PAIRS]; MOST_BLOCKS];

/// The slopes by the left and the right sum of each pair of a tile: the top 16 bits of each float.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Slopes(pub [u32; TILE]);

/// The weights as one batch sees them.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub shape: Shape,
    pub rows: &'a [Row],
    pub floats: &'a [f32],
    /// The same, with the weights of each layer on the pairs listed by output.
    pub transposed: &'a [f32],
}

/// What one share of a batch gives.
#[derive(Default)]
pub struct Gradient {
    pub loss: Loss,
    pub floats: Vec<f32>,
    /// The features of all examples, and where those of each end.
    pub features: Vec<u16>,
    pub ends: Vec<usize>,
}

/// Lists the features of a position, and gives the clipped sums of their rows: for each block, those on
/// the left and those on the right.
struct FirstLayer<'a> {
    set: FeatureSet,
    rows: &'a [Row],
    position: &'a Position,
    active: &'a mut Active,
    sums: &'a mut [[[f32; PAIRS]; 2]; MOST_BLOCKS],
}

impl Kernel for FirstLayer<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        Features::of(simd, self.position, self.set).list(simd, self.active);
        let blocks = self.rows.as_chunks::<FEATURES>().0;
        let whole = sums_of(simd, blocks, Change { gained: self.active.as_slice(), lost: &[] });
        for (Row(row), sums) in whole[..blocks.len()].iter().zip(self.sums) {
            for (sum, &lane) in sums.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                *sum = f32::from(lane.clamp(0, ONE)) * (1.0 / f32::from(ONE));
            }
        }
    }
}

/// The products of all pairs of the first layer.
pub fn pairs_of(set: FeatureSet, rows: &[Row], position: &Position) -> Vec<f32> {
    let mut sums = [[[0.0; PAIRS]; 2]; MOST_BLOCKS];
    let active = &mut { Active::EMPTY };
    SimdPath::best().run(FirstLayer { set, rows, position, active, sums: &mut sums });
    let blocks = sums[..rows.len() / FEATURES].iter();
    blocks
        .flat_map(|[left, right]| left.iter().zip(right).map(|(left, right)| left * right))
        .collect()
}

pub struct Backprop<'a> {
    pub weights: Snapshot<'a>,
    pub examples: &'a [&'a Example],
    pub gradient: &'a mut Gradient,
    /// For each tile, those of [`SHARE`] examples.
    pub slopes: &'a mut [Slopes],
}

impl Kernel for Backprop<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Self { weights, examples, gradient, slopes } = self;
        gradient.loss = Loss::default();
        gradient.floats.clear();
        gradient.floats.resize(weights.floats.len(), 0.0);
        gradient.features.clear();
        gradient.ends.clear();
        let (path, mut active) = (SimdPath::best(), Active::EMPTY);
        let (mut sums, mut pairs) = ([[[0.0; PAIRS]; 2]; MOST_BLOCKS], [[0.0; PAIRS]; MOST_BLOCKS]);
        for (index, example) in examples.iter().enumerate() {
            let (position, active) = (&example.position, &mut active);
            path.run(FirstLayer {
                set: weights.shape.features,
                rows: weights.rows,
                position,
                active,
                sums: &mut sums,
            });
            gradient.features.extend_from_slice(active.as_slice());
            gradient.ends.push(gradient.features.len());
            for block in 0..weights.shape.blocks {
                for pair in 0..PAIRS {
                    pairs[block][pair] = sums[block][0][pair] * sums[block][1][pair];
                }
            }
            let by_pair =
                weights.learn(pairs[..weights.shape.blocks].as_flattened(), example, gradient);
            for (tile, slopes) in slopes.as_chunks_mut::<SHARE>().0.iter_mut().enumerate() {
                let part = |all: &[f32; PAIRS]| all.as_chunks::<TILE>().0[tile % TILES];
                let ([left, right], by_pair) = (&sums[tile / TILES], part(&by_pair[tile / TILES]));
                let (left, right) = (part(left), part(right));
                for pair in 0..TILE {
                    let slope = |own: f32, other: f32| {
                        let slope =
                            if (0.0 < own) & (own < 1.0) { by_pair[pair] * other } else { 0.0 };
                        slope.to_bits().wrapping_add(1 << 15) >> 16
                    };
                    slopes[index].0[pair] =
                        slope(left[pair], right[pair]) << 16 | slope(right[pair], left[pair]);
                }
            }
        }
    }
}

/// The pairs that are not zero, which are all that a layer need look at.
struct Live<'a> {
    pairs: &'a [f32],
    places: &'a [u16],
}

impl Snapshot<'_> {
    /// Adds the loss and the gradient of the floats, and returns the slopes by the pairs.
    #[inline(always)]
    fn learn(&self, pairs: &[f32], example: &Example, gradient: &mut Gradient) -> ByPair {
        let (mut places, mut count) = ([0; 512], 0);
        for (place, &pair) in pairs.iter().enumerate() {
            places[count % 512] = place as u16;
            count += usize::from(pair > 0.0);
        }
        let (live, head) =
            (Live { pairs, places: &places[..count] }, self.shape.head_for(&example.position));
        let mut by_pair = [[0.0; PAIRS]; MOST_BLOCKS];
        let hidden = self.forward(self.shape.hidden(head), &live);
        let by_hidden = self.value_slopes(self.shape.output(head), &hidden, example, gradient);
        self.back(self.shape.hidden(head), &live, &by_hidden, &mut gradient.floats, &mut by_pair);
        if self.shape.has_policy && example.odds().nth(1).is_some() {
            let by_weight =
                self.policy_slopes(&self.forward(self.shape.policy(), &live), example, gradient);
            self.back(self.shape.policy(), &live, &by_weight, &mut gradient.floats, &mut by_pair);
        }
        by_pair
    }

    #[inline(always)]
    fn forward(&self, layer: Span, live: &Live<'_>) -> Units {
        let weights = self.floats[layer.weights()].as_chunks().0;
        let mut sums: Units = self.floats[layer.biases()].as_chunks().0[0];
        for &place in live.places {
            add_to(&mut sums, live.pairs[usize::from(place)], &weights[usize::from(place)]);
        }
        sums
    }

    #[inline(always)]
    fn back(
        &self,
        layer: Span,
        live: &Live<'_>,
        slopes: &Units,
        gradient: &mut [f32],
        by_pair: &mut ByPair,
    ) {
        add_to(&mut gradient[layer.biases()].as_chunks_mut().0[0], 1.0, slopes);
        let (weights, copy) = (gradient[layer.weights()].as_chunks_mut().0, *slopes);
        for &place in live.places {
            add_to(&mut weights[usize::from(place)], live.pairs[usize::from(place)], &copy);
        }
        let mut sloping = 0_u32;
        for (unit, &slope) in slopes.iter().enumerate() {
            sloping |= u32::from(slope != 0.0) << unit;
        }
        let by_output = self.transposed[layer.weights()].as_chunks().0;
        for (block, by_pair) in by_pair.iter_mut().enumerate().take(self.shape.blocks) {
            let (mut sums, mut rest) = (*by_pair, sloping);
            while rest != 0 {
                let unit = rest.trailing_zeros() as usize;
                add_to(&mut sums, slopes[unit], &by_output[unit * self.shape.blocks + block]);
                rest &= rest - 1;
            }
            *by_pair = sums;
        }
    }

    /// Runs the output layer forward and back, and returns the slopes by the hidden units.
    #[inline(always)]
    fn value_slopes(
        &self,
        layer: Span,
        hidden: &Units,
        example: &Example,
        gradient: &mut Gradient,
    ) -> Units {
        let weights = self.floats[layer.weights()].as_chunks::<OUTPUTS>().0;
        let mut outputs: [f32; OUTPUTS] = self.floats[layer.biases()].as_chunks().0[0];
        for (&unit, weights) in hidden.iter().zip(weights) {
            add_to(&mut outputs, positive(unit), weights);
        }
        let slopes = output_slopes(&outputs, example, &mut gradient.loss);
        add_to(&mut gradient.floats[layer.biases()].as_chunks_mut().0[0], 1.0, &slopes);
        for (&unit, sums) in hidden.iter().zip(gradient.floats[layer.weights()].as_chunks_mut().0) {
            add_to(sums, positive(unit), &slopes);
        }
        let mut by_hidden = [0.0; HIDDEN];
        for (&slope, weights) in slopes.iter().zip(self.transposed[layer.weights()].as_chunks().0) {
            add_to(&mut by_hidden, slope, weights);
        }
        where_positive(hidden, by_hidden)
    }

    /// Runs the moves forward and back, and returns the slopes by the position's `weights`.
    #[inline(always)]
    fn policy_slopes(&self, weights: &Units, example: &Example, gradient: &mut Gradient) -> Units {
        let rows = self.floats[self.shape.move_rows()].as_chunks().0;
        let (mut moves, mut top) = (ArrayVec::<_, MOST_MOVES>::new(), f32::MIN);
        for features in move_features(&example.position) {
            let mut units = [0.0; HIDDEN];
            for feature in features {
                add_to(&mut units, 1.0, &rows[usize::from(feature)]);
            }
            let (units, mut lanes) = (where_positive(&units, units), [0.0; HIDDEN]);
            for unit in 0..HIDDEN {
                lanes[unit] = units[unit] * weights[unit];
            }
            let logit = total(&lanes);
            top = top.max(logit);
            moves.push((features, units, logit));
        }
        let mut odds = ArrayVec::<_, MOST_MOVES>::new();
        let (mut given_total, mut target_total) = (0.0, 0.0);
        for (&(.., logit), target) in moves.iter().zip(example.odds()) {
            let given = exp(logit - top);
            (given_total, target_total) = (given_total + given, target_total + target);
            odds.push((given, target));
        }
        let (mut by_weight, sums) = ([0.0; HIDDEN], &mut gradient.floats[self.shape.move_rows()]);
        for ((features, units, _), (given, target)) in moves.iter().zip(odds) {
            let (given, target) = (given / given_total, target / target_total);
            if target > 1e-3 {
                gradient.loss.divergence += f64::from(target * (target / given).ln());
            }
            let (slope, by_unit) = (given - target, where_positive(units, *weights));
            if slope.abs() > 1e-4 {
                add_to(&mut by_weight, slope, units);
                for &feature in features {
                    add_to(&mut sums.as_chunks_mut().0[usize::from(feature)], slope, &by_unit);
                }
            }
        }
        gradient.loss.choices += 1.0;
        by_weight
    }
}

/// The features of each move, in the order in which the board lists them.
fn move_features(position: &Position) -> ArrayVec<MoveFeatures, MOST_MOVES> {
    let mut moves = ArrayVec::new();
    for_each_move(position, |_, features| moves.push(features));
    moves
}

/// Adds four at a time, which vectorises where a running sum would not. It is not inlined, since the
/// compiler would then take its caller's vectors apart too.
#[inline(never)]
fn total(numbers: &Units) -> f32 {
    let mut sums = [0.0; 4];
    for four in numbers.as_chunks().0 {
        add_to(&mut sums, 1.0, four);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

#[inline(always)]
fn positive(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

#[inline(always)]
fn where_positive(gates: &Units, mut numbers: Units) -> Units {
    for unit in 0..HIDDEN {
        numbers[unit] = if gates[unit] > 0.0 { numbers[unit] } else { 0.0 };
    }
    numbers
}

#[inline(always)]
fn add_to<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    let mut copy = *sums;
    for index in 0..N {
        copy[index] += scale * terms[index];
    }
    *sums = copy;
}
