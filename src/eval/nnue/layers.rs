//! The first layer: sums of 16-bit rows, and the products of their pairs in 8 bits.

use bytemuck::{Pod, Zeroable};
use pulp::cast;

use super::features::{Change, FEATURES};
use super::shape::{BLOCK, MOST_BLOCKS, PAIRS};
use super::simd::{LANES, Simd};

/// The 16-bit number that stands for 1 in the first layer, in a hidden layer and in a move's rows.
pub const ONE: i16 = 1024;
/// The same for the product of a pair.
pub const PAIR_ONE: i16 = 128;

pub const ROW_VECTORS: usize = BLOCK / LANES;
pub const COLUMNS: usize = PAIRS / LANES;

/// One block of the first layer's weights for one feature, or a sum of them.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [[i16; LANES]; ROW_VECTORS]);

/// A vector in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

/// The first layer of a position: the sums of the rows of its features.
pub type Sums = [Row; MOST_BLOCKS];

/// The products of one block.
pub type Pairs = [u8; PAIRS];

/// A form in which the first layer's weights are kept.
///
/// A block has [`COLUMNS`] of [`LANES`] pairs. A column has two vectors of sums: those on the left of its pairs, and
/// those on the right.
pub trait Weights: Sized {
    /// The two vectors that are summed for a column.
    fn terms<S: Simd>(&self, simd: S, column: usize) -> [S::Vector; 2];

    /// What a change adds to a column, from the sums of its terms.
    fn decode<S: Simd>(simd: S, sums: [S::Vector; 2], change: Change<'_>) -> [S::Vector; 2];
}

impl Weights for Row {
    #[inline(always)]
    fn terms<S: Simd>(&self, _: S, column: usize) -> [S::Vector; 2] {
        self.column::<S>(column)
    }

    #[inline(always)]
    fn decode<S: Simd>(_: S, sums: [S::Vector; 2], _: Change<'_>) -> [S::Vector; 2] {
        sums
    }
}

/// Visits each block and column with what a change adds to it. Each pass over the change takes as many columns
/// as the registers hold.
#[inline(always)]
pub fn for_each_column<S: Simd, W: Weights>(
    simd: S,
    blocks: &[[W; FEATURES]],
    change: Change<'_>,
    mut visit: impl FnMut(usize, usize, [S::Vector; 2]),
) {
    let (twos, others) = match S::REGISTER_VECTORS >= 2 * ROW_VECTORS {
        true => blocks.as_chunks::<2>(),
        false => (&[][..], blocks),
    };
    for (index, rows) in twos.iter().enumerate() {
        pass::<S, W, 2, COLUMNS>(simd, rows, change, 2 * index, 0, &mut visit);
    }
    for (block, rows) in (2 * twos.len()..).zip(others.as_chunks::<1>().0) {
        if S::REGISTER_VECTORS >= ROW_VECTORS {
            pass::<S, W, 1, COLUMNS>(simd, rows, change, block, 0, &mut visit);
        } else {
            for column in 0..COLUMNS {
                pass::<S, W, 1, 1>(simd, rows, change, block, column, &mut visit);
            }
        }
    }
}

/// Visits `COUNT` columns of each of these blocks, whose sums stay in the registers.
#[inline(always)]
fn pass<S: Simd, W: Weights, const BLOCKS: usize, const COUNT: usize>(
    simd: S,
    rows: &[[W; FEATURES]; BLOCKS],
    change: Change<'_>,
    first_block: usize,
    first_column: usize,
    visit: &mut impl FnMut(usize, usize, [S::Vector; 2]),
) {
    let mut sums = [[[simd.splat(0); 2]; COUNT]; BLOCKS];
    for &feature in change.gained {
        for (sums, rows) in sums.iter_mut().zip(rows) {
            for (column, sums) in sums.iter_mut().enumerate() {
                let [left, right] = rows[usize::from(feature)].terms(simd, first_column + column);
                *sums = [simd.add(sums[0], left), simd.add(sums[1], right)];
            }
        }
    }
    for &feature in change.lost {
        for (sums, rows) in sums.iter_mut().zip(rows) {
            for (column, sums) in sums.iter_mut().enumerate() {
                let [left, right] = rows[usize::from(feature)].terms(simd, first_column + column);
                *sums = [simd.sub(sums[0], left), simd.sub(sums[1], right)];
            }
        }
    }
    for (block, sums) in sums.iter().enumerate() {
        for (column, &sums) in sums.iter().enumerate() {
            visit(first_block + block, first_column + column, W::decode(simd, sums, change));
        }
    }
}

/// What a change adds to each block.
#[inline(always)]
pub fn sums_of<S: Simd>(simd: S, blocks: &[[impl Weights; FEATURES]], change: Change<'_>) -> Sums {
    let mut all = [Row::ZERO; MOST_BLOCKS];
    for_each_column(
        simd,
        blocks,
        change,
        #[inline(always)]
        |block, column, sums| all[block].set_column::<S>(column, sums),
    );
    all
}

impl Row {
    pub const ZERO: Self = Self([[0; LANES]; ROW_VECTORS]);

    #[inline(always)]
    pub fn column<S: Simd>(&self, column: usize) -> [S::Vector; 2] {
        [cast(self.0[column]), cast(self.0[COLUMNS + column])]
    }

    #[inline(always)]
    pub fn set_column<S: Simd>(&mut self, column: usize, [left, right]: [S::Vector; 2]) {
        self.0[column] = cast(left);
        self.0[COLUMNS + column] = cast(right);
    }
}

/// The products of a column's pairs.
#[inline(always)]
pub fn products<S: Simd>(simd: S, [left, right]: [S::Vector; 2]) -> [u8; LANES] {
    let zero = simd.splat(0);
    let most = simd.splat(cast([ONE; 2]));
    let left = simd.min(simd.max(left, zero), most);
    let right = simd.min(simd.max(right, zero), most);
    simd.narrow(simd.product(left, right))
}

/// The nearest whole number, for one that is below four million in size. Adding the constant leaves
/// it in the low bits of the float, which takes one instruction on every path.
#[inline(always)]
pub fn round_small(number: f32) -> i32 {
    const SHIFT: f32 = (3 << 22) as f32;
    ((number + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32)
}
