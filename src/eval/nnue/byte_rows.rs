//! The first layer's rows in 8 bits. Adding rows waits for memory, and these take half as much.
//!
//! A lane of 16 bits holds two weights. The lanes are summed whole, and so are their high bytes. What is left of the
//! one sum without the other is that of the low bytes, so no byte is ever widened.

use std::array::from_fn;

use pulp::cast;

use super::features::Change;
use super::layers::{COLUMNS, Row, Weights};
use super::simd::{LANES, Simd};

/// What one step of a byte stands for in a [`Row`].
pub const BYTE_STEP: i16 = 4;
/// Added to a low byte, so that it never borrows from the high one.
const OFFSET: i16 = 128;

/// The high bytes are the right half of a [`Row`], and the low bytes the left.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ByteRow([[i16; LANES]; COLUMNS]);

impl ByteRow {
    /// If bytes hold every weight exactly.
    pub fn of(Row(row): &Row) -> Option<Self> {
        let steps = |weight: i16| i16::from((weight / BYTE_STEP) as i8);
        let holds = |all, &weight| all & (steps(weight) * BYTE_STEP == weight);
        let lane = |vector: usize, index: usize| {
            256 * steps(row[COLUMNS + vector][index]) + (steps(row[vector][index]) + OFFSET)
        };
        let lanes = || from_fn(|vector| from_fn(|index| lane(vector, index)));
        row.as_flattened().iter().fold(true, holds).then(|| Self(lanes()))
    }
}

impl Weights for ByteRow {
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, column: usize) -> [S::Vector; 2] {
        let lanes = cast(self.0[column]);
        [lanes, simd.high_bytes(lanes)]
    }

    #[inline(always)]
    fn decode<S: Simd>(
        simd: S,
        [whole, right]: [S::Vector; 2],
        change: Change<'_>,
    ) -> [S::Vector; 2] {
        let count = change.gained.len() as i16 - change.lost.len() as i16;
        let offsets = simd.splat(cast([count.wrapping_mul(OFFSET); 2]));
        let byte = simd.splat(cast([256_i16; 2]));
        let step = simd.splat(cast([BYTE_STEP; 2]));
        let left = simd.sub(simd.sub(whole, offsets), simd.times(right, byte));
        [simd.times(left, step), simd.times(right, step)]
    }
}

#[cfg(test)]
mod tests {
    use super::super::features::FEATURES;
    use super::super::layers::{ROW_VECTORS, Sums, sums_of};
    use super::super::{Kernel, SimdPath};
    use super::*;

    struct BothSums<'a>(Change<'a>, &'a [Row]);

    impl Kernel for BothSums<'_> {
        type Output = [Sums; 2];

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let Self(change, rows) = self;
            let bytes = Vec::from_iter(rows.iter().flat_map(ByteRow::of));
            [sums_of(simd, rows.as_chunks().0, change), sums_of(simd, bytes.as_chunks().0, change)]
        }
    }

    #[test]
    fn bytes_give_the_same_sums_on_every_path_with_any_weights_and_counts() {
        let weight = |number: usize| BYTE_STEP * i16::from(number as i8);
        let row =
            |feature| Row(from_fn(|at| from_fn(|lane| weight(feature * (at + 1) + 9 * lane))));
        let rows = Vec::from_iter((0..3 * FEATURES).map(row));
        let features = Vec::from_iter(0..1024);
        for (gained, lost) in [(0, 0), (1, 0), (0, 1), (7, 30), (1024, 3), (3, 1024)] {
            let change = Change { gained: &features[..gained], lost: &features[1024 - lost..] };
            for (name, path) in SimdPath::available() {
                let [words, bytes] = path.run(BothSums(change, &rows));
                assert!(words == bytes, "{name}: {gained} and {lost}");
            }
        }
    }

    #[test]
    fn a_weight_that_is_too_large_or_too_fine_has_no_byte() {
        for (weight, fits) in [(508, true), (-512, true), (512, false), (-516, false), (2, false)] {
            let mut row = Row::ZERO;
            row.0[ROW_VECTORS - 1][5] = weight;
            assert_eq!(ByteRow::of(&row).is_some(), fits, "{weight}");
        }
    }
}
