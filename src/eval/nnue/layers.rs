//! The first layer: sums of 16-bit rows, and the products of their pairs in 8 bits.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use pulp::cast;

use super::features::FEATURES;
use super::shape::{BLOCK, PAIRS};
use super::simd::{LANES, Simd};

/// The 16-bit number that stands for 1 in the first layer, in a hidden layer and in a move's rows.
pub const ONE: i16 = 1024;
/// The same for the product of a pair.
pub const PAIR_ONE: i16 = 128;

/// What one step of a weight in a [`ByteRow`] stands for.
pub const BYTE_STEP: i16 = 4;

const ROW_VECTORS: usize = BLOCK / LANES;
const HALF_ROW: usize = PAIRS / LANES;

/// One block of the first layer's weights for one feature, or a sum of them.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [[i16; LANES]; ROW_VECTORS]);

/// The same for a feature whose weights are all small, in half the room. A lane holds a weight of the row's right
/// half in its high byte, and one of the left half plus 128 in its low byte, both in [steps](BYTE_STEP).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct ByteRow([[i16; LANES]; HALF_ROW]);

impl ByteRow {
    /// If the bytes hold every weight exactly.
    pub fn of(Row(row): &Row) -> Option<Self> {
        let byte = |weight: i16| (weight / BYTE_STEP) as i8;
        let (left, right) = row.split_at(HALF_ROW);
        let lane = |left, right| (i16::from(byte(right)) << 8) + (i16::from(byte(left)) + 128);
        let holds = |all, &weight| all & (i16::from(byte(weight)) * BYTE_STEP == weight);
        let lanes =
            |vector: usize| from_fn(|index| lane(left[vector][index], right[vector][index]));
        row.as_flattened().iter().fold(true, holds).then(|| Self(from_fn(lanes)))
    }
}

/// A vector in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

/// The products of one block.
pub type Pairs = [u8; PAIRS];

/// The features whose rows are added, and those whose rows are taken away.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub gained: &'a [u16],
    pub lost: &'a [u16],
}

impl Change<'_> {
    /// The sums of some blocks after the change.
    #[inline(always)]
    pub fn apply<S: Simd, const BLOCKS: usize>(
        self,
        simd: S,
        sums: &[Row; BLOCKS],
        rows: &[[Row; FEATURES]; BLOCKS],
    ) -> [Row; BLOCKS] {
        if S::REGISTER_VECTORS < ROW_VECTORS {
            let left = self.part::<S, BLOCKS, 0, HALF_ROW>(simd, sums, rows);
            let right = self.part::<S, BLOCKS, HALF_ROW, HALF_ROW>(simd, sums, rows);
            from_fn(|block| cast([left[block], right[block]]))
        } else {
            let whole = self.part::<S, BLOCKS, 0, ROW_VECTORS>(simd, sums, rows);
            from_fn(|block| cast(whole[block]))
        }
    }

    #[inline(always)]
    fn part<S: Simd, const BLOCKS: usize, const FIRST: usize, const VECTORS: usize>(
        self,
        simd: S,
        old: &[Row; BLOCKS],
        rows: &[[Row; FEATURES]; BLOCKS],
    ) -> [[S::Vector; VECTORS]; BLOCKS] {
        let mut sums = [[simd.splat(0); VECTORS]; BLOCKS];
        for (sums, Row(old)) in sums.iter_mut().zip(old) {
            *sums = from_fn(|index| cast(old[FIRST + index]));
        }
        for &feature in self.gained {
            for block in 0..BLOCKS {
                let Row(row) = &rows[block][usize::from(feature)];
                for index in 0..VECTORS {
                    sums[block][index] = simd.add(sums[block][index], cast(row[FIRST + index]));
                }
            }
        }
        for &feature in self.lost {
            for block in 0..BLOCKS {
                let Row(row) = &rows[block][usize::from(feature)];
                for index in 0..VECTORS {
                    sums[block][index] = simd.sub(sums[block][index], cast(row[FIRST + index]));
                }
            }
        }
        sums
    }

    /// As [`Self::apply`]. It reads half as much memory, which is what adding rows waits for.
    #[inline(always)]
    pub fn apply_bytes<S: Simd, const BLOCKS: usize>(
        self,
        simd: S,
        old: &[Row; BLOCKS],
        rows: &[[ByteRow; FEATURES]; BLOCKS],
    ) -> [Row; BLOCKS] {
        let mut sums = [Row::ZERO; BLOCKS];
        if S::REGISTER_VECTORS < ROW_VECTORS {
            for first in 0..HALF_ROW {
                self.part_of_bytes::<S, BLOCKS, 1>(simd, old, rows, first, &mut sums);
            }
        } else {
            self.part_of_bytes::<S, BLOCKS, HALF_ROW>(simd, old, rows, 0, &mut sums);
        }
        sums
    }

    /// It sums the whole lanes, and their high bytes. What is left of the one sum without the other is that of
    /// the low bytes.
    #[inline(always)]
    fn part_of_bytes<S: Simd, const BLOCKS: usize, const VECTORS: usize>(
        self,
        simd: S,
        old: &[Row; BLOCKS],
        rows: &[[ByteRow; FEATURES]; BLOCKS],
        first: usize,
        sums: &mut [Row; BLOCKS],
    ) {
        let offset = (self.lost.len() as i16 - self.gained.len() as i16).wrapping_mul(128);
        let mut wholes = [[simd.splat(cast([offset; 2])); VECTORS]; BLOCKS];
        let mut highs = [[simd.splat(0); VECTORS]; BLOCKS];
        macro_rules! take {
            ($features:expr, $operation:ident) => {
                for &feature in $features {
                    for block in 0..BLOCKS {
                        let ByteRow(row) = &rows[block][usize::from(feature)];
                        for index in 0..VECTORS {
                            let lanes = cast(row[first + index]);
                            let (whole, high) =
                                (&mut wholes[block][index], &mut highs[block][index]);
                            *whole = simd.$operation(*whole, lanes);
                            *high = simd.$operation(*high, simd.high_bytes(lanes));
                        }
                    }
                }
            };
        }
        take!(self.gained, add);
        take!(self.lost, sub);
        for block in 0..BLOCKS {
            for index in 0..VECTORS {
                let right = highs[block][index];
                let left = simd
                    .sub(wholes[block][index], simd.times(right, simd.splat(cast([256_i16; 2]))));
                for (steps, vector) in [(left, first + index), (right, HALF_ROW + first + index)] {
                    let change = simd.times(steps, simd.splat(cast([BYTE_STEP; 2])));
                    sums[block].0[vector] = cast(simd.add(cast(old[block].0[vector]), change));
                }
            }
        }
    }
}

impl Row {
    pub const ZERO: Self = Self([[0; LANES]; ROW_VECTORS]);

    #[inline(always)]
    pub fn pairs<S: Simd>(&self, simd: S, pairs: &mut Pairs) {
        let zero = simd.splat(0);
        let most = simd.splat(cast([ONE; 2]));
        for (index, bytes) in pairs.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let left = simd.min(simd.max(cast(self.0[index]), zero), most);
            let right = simd.min(simd.max(cast(self.0[HALF_ROW + index]), zero), most);
            *bytes = simd.narrow(simd.product(left, right));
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
