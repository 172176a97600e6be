//! The first layer's rows in 8 bits. Adding rows waits for memory, and these take half as much.
//!
//! A lane of 16 bits holds two weights. The lanes are summed whole, and so are their high bytes. What is left of the
//! one sum without the other is that of the low bytes, so no byte is ever widened.

use std::array::from_fn;

use pulp::cast;

use super::features::{Change, FEATURES, Sign};
use super::layers::{HALF_ROW, ROW_VECTORS, Row};
use super::simd::{LANES, Simd};

/// What one step of a byte stands for in a [`Row`].
pub const BYTE_STEP: i16 = 4;
/// Added to a low byte, so that it never borrows from the high one.
const OFFSET: i16 = 128;

/// The high bytes are the right half of a [`Row`], and the low bytes the left.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ByteRow([[i16; LANES]; HALF_ROW]);

impl ByteRow {
    /// If bytes hold every weight exactly.
    pub fn of(Row(row): &Row) -> Option<Self> {
        let steps = |weight: i16| i16::from((weight / BYTE_STEP) as i8);
        let holds = |all, &weight| all & (steps(weight) * BYTE_STEP == weight);
        let lane = |vector: usize, index: usize| {
            256 * steps(row[HALF_ROW + vector][index]) + (steps(row[vector][index]) + OFFSET)
        };
        let lanes = || from_fn(|vector| from_fn(|index| lane(vector, index)));
        row.as_flattened().iter().fold(true, holds).then(|| Self(lanes()))
    }
}

/// Gives the same sums as [`super::layers::updated`].
#[inline(always)]
pub fn updated<S: Simd, const BLOCKS: usize>(
    simd: S,
    old: &[Row; BLOCKS],
    change: impl Change,
    rows: &[[ByteRow; FEATURES]; BLOCKS],
) -> [Row; BLOCKS] {
    let mut sums = [Row::ZERO; BLOCKS];
    if S::REGISTER_VECTORS < ROW_VECTORS {
        for first in 0..HALF_ROW {
            part::<S, BLOCKS, 1>(simd, old, change, rows, first, &mut sums);
        }
    } else {
        part::<S, BLOCKS, HALF_ROW>(simd, old, change, rows, 0, &mut sums);
    }
    sums
}

/// Works out the `sums` that so many vectors of the rows are for, from the `first` on.
#[inline(always)]
fn part<S: Simd, const BLOCKS: usize, const VECTORS: usize>(
    simd: S,
    old: &[Row; BLOCKS],
    change: impl Change,
    rows: &[[ByteRow; FEATURES]; BLOCKS],
    first: usize,
    sums: &mut [Row; BLOCKS],
) {
    let [mut wholes, mut highs] = [[[simd.splat(0); VECTORS]; BLOCKS]; 2];
    let mut offsets = 0_i16;
    change.for_each(
        simd,
        #[inline(always)]
        |sign, feature| {
            offsets = match sign {
                Sign::Gained => offsets.wrapping_add(OFFSET),
                Sign::Lost => offsets.wrapping_sub(OFFSET),
            };
            for block in 0..BLOCKS {
                let ByteRow(row) = &rows[block][feature];
                for index in 0..VECTORS {
                    let lanes = cast(row[first + index]);
                    let high = simd.high_bytes(lanes);
                    wholes[block][index] = sign.apply(simd, wholes[block][index], lanes);
                    highs[block][index] = sign.apply(simd, highs[block][index], high);
                }
            }
        },
    );
    let offsets = simd.splat(cast([offsets; 2]));
    let byte = simd.splat(cast([256_i16; 2]));
    let step = simd.splat(cast([BYTE_STEP; 2]));
    for block in 0..BLOCKS {
        for index in 0..VECTORS {
            let right = highs[block][index];
            let left = simd.sub(simd.sub(wholes[block][index], offsets), simd.times(right, byte));
            for (steps, vector) in [(left, first + index), (right, HALF_ROW + first + index)] {
                let sum = simd.add(cast(old[block].0[vector]), simd.times(steps, step));
                sums[block].0[vector] = cast(sum);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::features::Listed;
    use super::super::{Kernel, SimdPath, layers};
    use super::*;

    struct BothSums<'a>(Listed<'a>, &'a [Row]);

    impl Kernel for BothSums<'_> {
        type Output = [[Row; 1]; 2];

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let Self(change, rows) = self;
            let bytes = Vec::from_iter(rows.iter().flat_map(ByteRow::of));
            [
                layers::updated(simd, &[rows[1]], change, &rows.as_chunks().0.as_chunks().0[0]),
                updated(simd, &[rows[1]], change, &bytes.as_chunks().0.as_chunks().0[0]),
            ]
        }
    }

    #[test]
    fn bytes_give_the_same_sums_on_every_path_with_any_weights_and_counts() {
        let weight = |number: usize| BYTE_STEP * i16::from(number as i8);
        let row =
            |feature| Row(from_fn(|at| from_fn(|lane| weight(feature * (at + 1) + 9 * lane))));
        let rows = Vec::from_iter((0..FEATURES).map(row));
        let features = Vec::from_iter(0..1024);
        for (gained, lost) in [(0, 0), (1, 0), (0, 1), (7, 30), (1024, 3), (3, 1024)] {
            let change = Listed { gained: &features[..gained], lost: &features[1024 - lost..] };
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
