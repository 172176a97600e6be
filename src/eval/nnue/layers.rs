//! The arithmetic of the layers, all in integers.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use pulp::cast;

use super::shape::{BLOCK, PAIRS, Span};
use super::simd::{LANES, Simd};

/// The 16-bit number that stands for 1 in the first layer, in a hidden layer and in a move's rows.
pub const ONE: i16 = 1024;
/// The same for the product of a pair.
pub const PAIR_ONE: i16 = 4096;

/// One block of the first layer's weights for one feature, or a sum of them.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [[i16; LANES]; BLOCK / LANES]);

/// A vector in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

pub type Pairs = [Lanes; PAIRS / LANES];

impl Row {
    pub const ZERO: Self = Self([[0; LANES]; BLOCK / LANES]);

    /// Adds the rows of `gained`, and takes away those of `lost`.
    #[inline(always)]
    pub fn update<S: Simd>(&self, simd: S, rows: &[Row], gained: &[u16], lost: &[u16]) -> Self {
        const HALF: usize = PAIRS / LANES;
        if S::IS_NARROW {
            let left = self.updated_part::<S, 0, HALF>(simd, rows, gained, lost);
            cast([left, self.updated_part::<S, HALF, HALF>(simd, rows, gained, lost)])
        } else {
            cast(self.updated_part::<S, 0, { 2 * HALF }>(simd, rows, gained, lost))
        }
    }

    #[inline(always)]
    fn updated_part<S: Simd, const FIRST: usize, const VECTORS: usize>(
        &self,
        simd: S,
        rows: &[Row],
        gained: &[u16],
        lost: &[u16],
    ) -> [S::Vector; VECTORS] {
        let mut sums: [S::Vector; VECTORS] = from_fn(|index| cast(self.0[FIRST + index]));
        for &feature in gained {
            let Row(row) = &rows[usize::from(feature)];
            for index in 0..VECTORS {
                sums[index] = simd.add(sums[index], cast(row[FIRST + index]));
            }
        }
        for &feature in lost {
            let Row(row) = &rows[usize::from(feature)];
            for index in 0..VECTORS {
                sums[index] = simd.sub(sums[index], cast(row[FIRST + index]));
            }
        }
        sums
    }

    #[inline(always)]
    pub fn pairs<S: Simd>(&self, simd: S, pairs: &mut Pairs) {
        let (zero, one, scale) = (simd.splat([0; 2]), simd.splat([ONE; 2]), simd.splat([16; 2]));
        for (index, pair) in pairs.iter_mut().enumerate() {
            let (left, right) = (cast(self.0[index]), cast(self.0[PAIRS / LANES + index]));
            let left = simd.mul_low(simd.min(simd.max(left, zero), one), scale);
            let right = simd.mul_low(simd.min(simd.max(right, zero), one), scale);
            *pair = cast(simd.mul_high(left, right));
        }
    }
}

/// A dense layer with `VECTORS` times 16 outputs, of which the last may be unused.
pub struct Dense<const VECTORS: usize> {
    /// For each two inputs and each output, their two weights.
    weights: Vec<[Lanes; VECTORS]>,
    biases: [[i32; LANES / 2]; VECTORS],
    /// What a sum of 1 stands for.
    unit: f32,
}

impl<const VECTORS: usize> Dense<VECTORS> {
    /// Rounds a layer as finely as its sums allow, for inputs in which `one` stands for 1 and none
    /// is above `most`.
    pub fn new(floats: &[f32], span: Span, one: i16, most: i16) -> Self {
        let (weights, biases) = (&floats[span.weights()], &floats[span.biases()]);
        let mut reach: Vec<_> = biases.iter().map(|bias| bias.abs() * f32::from(one)).collect();
        let mut largest = 1.0_f32;
        for (index, weight) in weights.iter().enumerate() {
            reach[index % span.outputs] += weight.abs() * f32::from(most);
            largest = largest.max(weight.abs());
        }
        let scale = reach.iter().fold(32_000.0 / largest, |scale, reach| scale.min(2e9 / reach));
        let mut layer = Self {
            weights: vec![[Lanes::zeroed(); VECTORS]; span.inputs / 2],
            biases: [[0; LANES / 2]; VECTORS],
            unit: 1.0 / (scale * f32::from(one)),
        };
        for (input, weights) in weights.chunks(span.outputs).enumerate() {
            let lanes: &mut [i16] = cast_slice_mut(&mut layer.weights[input / 2]);
            for (output, weight) in weights.iter().enumerate() {
                lanes[2 * output + input % 2] = round(weight * scale) as i16;
            }
        }
        for (rounded, bias) in layer.biases.as_flattened_mut().iter_mut().zip(biases) {
            *rounded = round(bias / layer.unit);
        }
        layer
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[Lanes]) -> [[f32; LANES / 2]; VECTORS] {
        let mut sums: [S::Vector; VECTORS] = self.biases.map(cast);
        if S::IS_NARROW {
            for (inputs, weights) in inputs.chunks(4).zip(self.weights.chunks(2 * LANES)) {
                let nonzero =
                    |bits, lanes: &Lanes| bits << (LANES / 2) | simd.nonzero(cast(*lanes));
                let (mut live, pairs) = (inputs.iter().rfold(0_u64, nonzero), cast_slice(inputs));
                while live != 0 {
                    let index = live.trailing_zeros() as usize;
                    Self::add(simd, &mut sums, pairs[index], &weights[index]);
                    live &= live - 1;
                }
            }
        } else {
            for (inputs, weights) in inputs.iter().zip(self.weights.as_chunks::<{ LANES / 2 }>().0)
            {
                for (&pair, weights) in cast_slice::<_, [i16; 2]>(&inputs.0).iter().zip(weights) {
                    Self::add(simd, &mut sums, pair, weights);
                }
            }
        }
        let mut outputs = [[0.0; LANES / 2]; VECTORS];
        for (outputs, sums) in outputs.iter_mut().zip(sums) {
            let sums: [i32; LANES / 2] = cast(sums);
            for lane in 0..LANES / 2 {
                outputs[lane] = sums[lane] as f32 * self.unit;
            }
        }
        outputs
    }

    #[inline(always)]
    fn add<S: Simd>(
        simd: S,
        sums: &mut [S::Vector; VECTORS],
        pair: [i16; 2],
        weights: &[Lanes; VECTORS],
    ) {
        for index in 0..VECTORS {
            sums[index] = simd.dot(sums[index], simd.splat(pair), cast(weights[index]));
        }
    }
}

/// The nearest whole number, for one that is below four million in size. Adding the constant leaves
/// it in the low bits of the float, which takes one instruction on every path.
#[inline(always)]
pub fn round_small(number: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    ((number + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32)
}

fn round(number: f32) -> i32 {
    (number + 0.5_f32.copysign(number)) as i32
}

/// A hidden layer as the input of the next, clipped to `least` and to what 16 bits hold.
#[inline(always)]
pub fn requantise(units: &[[f32; LANES / 2]; 2], least: f32) -> Lanes {
    let mut lanes = Lanes::zeroed();
    for (lane, &unit) in lanes.0.iter_mut().zip(units.as_flattened()) {
        let unit = if unit > least { unit } else { least };
        *lane = round_small(f32::from(ONE) * if unit < 31.0 { unit } else { 31.0 }) as i16;
    }
    lanes
}
