//! The dense layers, in integers: 8 bits on the pairs, and 16 on the hidden units.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use pulp::cast;

use super::layers::{Lanes, ONE, PAIR_ONE, Pairs, round_small};
use super::shape::{HIDDEN, OUTPUTS, PAIRS, Span};
use super::simd::{LANES, Simd};
use crate::eval::math::{larger, smaller};

/// The 32-bit sums in a vector.
const SUMS: usize = LANES / 2;
/// The largest hidden unit, which 16 bits just hold.
const LARGEST_UNIT: f32 = 31.0;

/// A layer's weights as whole numbers. Each output has a scale of its own.
struct Rounded<const WIDTH: usize> {
    /// By input.
    weights: Vec<[i16; WIDTH]>,
    biases: [i32; WIDTH],
    /// What a sum of 1 stands for.
    units: [f32; WIDTH],
}

impl<const WIDTH: usize> Rounded<WIDTH> {
    /// Rounds as finely as `largest_weight` and the sums allow, for inputs in which `one` stands for 1 and
    /// none is above `largest_input`.
    fn new(floats: &[f32], span: Span, one: i16, largest_input: i16, largest_weight: i16) -> Self {
        let round = |number: f32| (number + 0.5_f32.copysign(number)) as i32;
        let by_input = floats[span.weights()].chunks(span.outputs);
        let weights = vec![[0; WIDTH]; span.inputs];
        let mut layer = Self { weights, biases: [0; WIDTH], units: [0.0; WIDTH] };
        for (output, bias) in floats[span.biases()].iter().enumerate() {
            let sizes = by_input.clone().map(|weights| weights[output].abs());
            let reach =
                sizes.clone().sum::<f32>() * f32::from(largest_input) + bias.abs() * f32::from(one);
            let scale = (f32::from(largest_weight) / sizes.fold(1e-3, f32::max)).min(2e9 / reach);
            for (rounded, weights) in layer.weights.iter_mut().zip(by_input.clone()) {
                rounded[output] = round(weights[output] * scale) as i16;
            }
            layer.biases[output] = round(bias * scale * f32::from(one));
            layer.units[output] = 1.0 / (scale * f32::from(one));
        }
        layer
    }

    /// For each `GROUP` inputs and each output, their weights side by side.
    fn interleaved<const GROUP: usize>(&self) -> impl Iterator<Item = i16> {
        let groups = self.weights.as_chunks::<GROUP>().0.iter();
        groups.flat_map(|group| (0..WIDTH).flat_map(|output| group.map(|weights| weights[output])))
    }

    /// The weights in the order that [`Simd::dot`] needs.
    fn in_words(&self, lanes: &mut [i16]) {
        lanes.iter_mut().zip(self.interleaved::<2>()).for_each(|(lane, weight)| *lane = weight);
    }
}

/// From the pairs to the hidden units of a head, or to the weights of the policy.
pub struct PairLayer {
    /// For each four inputs.
    bytes: Vec<[Lanes; 2]>,
    /// The same weights for each two inputs, for a path that cannot multiply bytes.
    words: Vec<[Lanes; 2]>,
    biases: [i32; HIDDEN],
    units: [f32; HIDDEN],
}

impl PairLayer {
    pub fn new(floats: &[f32], span: Span) -> Self {
        let rounded = Rounded::new(floats, span, PAIR_ONE, PAIR_ONE, i8::MAX.into());
        let mut bytes = vec![[Lanes::zeroed(); 2]; span.inputs / 4];
        for (byte, weight) in cast_slice_mut(&mut bytes).iter_mut().zip(rounded.interleaved::<4>())
        {
            *byte = weight as i8;
        }
        let mut words = vec![[Lanes::zeroed(); 2]; span.inputs / 2];
        rounded.in_words(cast_slice_mut(&mut words));
        let units = rounded.units.map(|unit| unit * f32::from(ONE));
        Self { bytes, words, biases: rounded.biases, units }
    }

    /// The outputs, clipped at zero if they are `rectified`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, pairs: &[Pairs], rectified: bool) -> Lanes {
        let sums: [i32; HIDDEN] = cast(match S::MULTIPLIES_BYTES {
            true => self.sums_of_bytes(simd, pairs),
            false => self.sums_of_words(simd, pairs),
        });
        let most = LARGEST_UNIT * f32::from(ONE);
        let least = if rectified { 0.0 } else { -most };
        let mut lanes = Lanes::zeroed();
        for (index, lane) in lanes.0.iter_mut().enumerate() {
            let unit = sums[index] as f32 * self.units[index];
            *lane = round_small(smaller(larger(unit, least), most)) as i16;
        }
        lanes
    }

    #[inline(always)]
    fn sums_of_bytes<S: Simd>(&self, simd: S, pairs: &[Pairs]) -> [S::Vector; 2] {
        // Each sum waits for its last addition, so several are kept if the registers hold them.
        const MOST_CHAINS: usize = 4;
        let chains = if S::REGISTER_VECTORS >= 16 { MOST_CHAINS } else { 1 };
        let mut sums = [[simd.splat(0); 2]; MOST_CHAINS];
        let inputs = cast_slice::<_, [[u8; 4]; MOST_CHAINS]>(pairs);
        for (inputs, weights) in inputs.iter().zip(self.bytes.as_chunks::<MOST_CHAINS>().0) {
            for step in 0..MOST_CHAINS {
                let four = simd.splat(cast(inputs[step]));
                for (sum, &weights) in sums[step % chains].iter_mut().zip(&weights[step]) {
                    *sum = simd.dot_bytes(*sum, four, cast(weights));
                }
            }
        }
        let mut total: [S::Vector; 2] = cast(self.biases);
        for [low, high] in &sums[..chains] {
            total = [simd.add_sums(total[0], *low), simd.add_sums(total[1], *high)];
        }
        total
    }

    /// Here an input costs so much that it pays to skip those that are zero.
    #[inline(always)]
    fn sums_of_words<S: Simd>(&self, simd: S, pairs: &[Pairs]) -> [S::Vector; 2] {
        let mut sums: [S::Vector; 2] = cast(self.biases);
        for (pairs, weights) in pairs.iter().zip(self.words.as_chunks::<{ PAIRS / 2 }>().0) {
            let mut inputs = [0_i16; PAIRS];
            for (input, &pair) in inputs.iter_mut().zip(pairs) {
                *input = pair.into();
            }
            let mut live = 0;
            for (index, &bytes) in pairs.as_chunks().0.iter().enumerate() {
                live |= simd.nonzero(bytes) << (SUMS * index);
            }
            let inputs: &[[i16; 2]] = cast_slice(&inputs);
            while live != 0 {
                let index = live.trailing_zeros() as usize;
                let two = simd.splat(cast(inputs[index]));
                for (sum, &weights) in sums.iter_mut().zip(&weights[index]) {
                    *sum = simd.dot(*sum, two, cast(weights));
                }
                live &= live - 1;
            }
        }
        sums
    }
}

/// From the hidden units of a head to its outputs.
pub struct OutputLayer {
    /// For each two inputs.
    words: [Lanes; HIDDEN / 2],
    biases: [i32; SUMS],
    units: [f32; SUMS],
}

impl OutputLayer {
    pub fn new(floats: &[f32], span: Span) -> Self {
        let rounded = Rounded::new(floats, span, ONE, i16::MAX, 32_000);
        let mut words = [Lanes::zeroed(); HIDDEN / 2];
        rounded.in_words(cast_slice_mut(&mut words));
        Self { words, biases: rounded.biases, units: rounded.units }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, hidden: &Lanes) -> [f32; OUTPUTS] {
        let mut sums = [cast(self.biases), simd.splat(0)];
        let inputs: &[[[i16; 2]; 2]] = cast_slice(&hidden.0);
        for (inputs, weights) in inputs.iter().zip(self.words.as_chunks::<2>().0) {
            for (chain, sum) in sums.iter_mut().enumerate() {
                *sum = simd.dot(*sum, simd.splat(cast(inputs[chain])), cast(weights[chain]));
            }
        }
        let sums: [i32; SUMS] = cast(simd.add_sums(sums[0], sums[1]));
        std::array::from_fn(|index| sums[index] as f32 * self.units[index])
    }
}
