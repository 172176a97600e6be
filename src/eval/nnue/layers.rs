//! The first layer: sums of 16-bit rows, and the products of their pairs in 8 bits.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use pulp::cast;

use super::features::{Change, FEATURES};
use super::shape::{BLOCK, PAIRS};
use super::simd::{LANES, Simd};

/// The 16-bit number that stands for 1 in the first layer, in a hidden layer and in a move's rows.
pub const ONE: i16 = 1024;
/// The same for the product of a pair.
pub const PAIR_ONE: i16 = 128;

pub const ROW_VECTORS: usize = BLOCK / LANES;
pub const HALF_ROW: usize = PAIRS / LANES;

/// One block of the first layer's weights for one feature, or a sum of them.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [[i16; LANES]; ROW_VECTORS]);

/// A vector in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

/// The products of one block.
pub type Pairs = [u8; PAIRS];

/// The sums of some blocks after a change.
#[inline(always)]
pub fn updated<S: Simd, const BLOCKS: usize>(
    simd: S,
    old: &[Row; BLOCKS],
    change: impl Change,
    rows: &[[Row; FEATURES]; BLOCKS],
) -> [Row; BLOCKS] {
    if S::REGISTER_VECTORS < ROW_VECTORS {
        let left = part::<S, BLOCKS, 0, HALF_ROW>(simd, old, change, rows);
        let right = part::<S, BLOCKS, HALF_ROW, HALF_ROW>(simd, old, change, rows);
        from_fn(|block| cast([left[block], right[block]]))
    } else {
        let whole = part::<S, BLOCKS, 0, ROW_VECTORS>(simd, old, change, rows);
        from_fn(|block| cast(whole[block]))
    }
}

#[inline(always)]
fn part<S: Simd, const BLOCKS: usize, const FIRST: usize, const VECTORS: usize>(
    simd: S,
    old: &[Row; BLOCKS],
    change: impl Change,
    rows: &[[Row; FEATURES]; BLOCKS],
) -> [[S::Vector; VECTORS]; BLOCKS] {
    let mut sums = [[simd.splat(0); VECTORS]; BLOCKS];
    for (sums, Row(old)) in sums.iter_mut().zip(old) {
        *sums = from_fn(|index| cast(old[FIRST + index]));
    }
    change.for_each(
        simd,
        #[inline(always)]
        |sign, feature| {
            for block in 0..BLOCKS {
                let Row(row) = &rows[block][feature];
                for index in 0..VECTORS {
                    let sum = &mut sums[block][index];
                    *sum = sign.apply(simd, *sum, cast(row[FIRST + index]));
                }
            }
        },
    );
    sums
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
