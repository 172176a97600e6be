//! The 128-bit vectors of WebAssembly.

use std::arch::wasm32::*;

use pulp::cast;

use super::{LANES, Simd};

#[derive(Clone, Copy)]
pub struct Simd128;

impl Simd for Simd128 {
    type Vector = [v128; 4];
    type Words = [v128; 2];

    const REGISTER_VECTORS: usize = 4;
    const MULTIPLIES_BYTES: bool = false;

    // A shift has one count for both words. Nearly all counts are constant and equal, and then the
    // compiler drops the second shift.
    lanewise!(Words, |self, a, b| {
        and => v128_and(a, b),
        or => v128_or(a, b),
        xor => v128_xor(a, b),
        sum => i64x2_add(a, b),
        shift_left => i64x2_shuffle::<0, 3>(u64x2_shl(a, count::<0>(b)), u64x2_shl(a, count::<1>(b))),
        shift_right => i64x2_shuffle::<0, 3>(u64x2_shr(a, count::<0>(b)), u64x2_shr(a, count::<1>(b))),
        equal => i64x2_eq(a, b),
    });

    #[inline(always)]
    fn signs(self, [low, high]: Self::Words) -> u64 {
        u64::from(i64x2_bitmask(low)) | u64::from(i64x2_bitmask(high)) << 2
    }

    #[inline(always)]
    fn rotate(self, [low, high]: Self::Words) -> Self::Words {
        [i64x2_shuffle::<1, 2>(low, high), i64x2_shuffle::<1, 2>(high, low)]
    }

    lanewise!(Vector, |self, a, b| {
        add => i16x8_add(a, b),
        sub => i16x8_sub(a, b),
        min => i16x8_min(a, b),
        max => i16x8_max(a, b),
        times => i16x8_mul(a, b),
        product => i16x8_q15mulr_sat(i16x8_shl(a, 2), b),
        add_sums => i32x4_add(a, b),
    });
    high_bytes!(|self, a| i16x8_shr(a, 8));

    #[inline(always)]
    fn dot(self, mut sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(a[index], b[index]));
        }
        sums
    }

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        [i32x4_splat(bits); 4]
    }

    #[inline(always)]
    fn narrow(self, [a, b, c, d]: Self::Vector) -> [u8; LANES] {
        cast([u8x16_narrow_i16x8(a, b), u8x16_narrow_i16x8(c, d)])
    }

    #[inline(always)]
    fn total(self, [a, b, c, d]: Self::Vector) -> i32 {
        let four = i32x4_add(i32x4_add(a, b), i32x4_add(c, d));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 0, 1>(four, four));
        i32x4_extract_lane::<0>(i32x4_add(two, i32x4_shuffle::<1, 0, 3, 2>(two, two)))
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        // Narrowing saturates, so only zero becomes zero.
        let [low, high] = cast(bytes);
        let bytes = i8x16_narrow_i16x8(low, high);
        u64::from(!i8x16_bitmask(i8x16_eq(bytes, i8x16_splat(0))))
    }
}

#[inline(always)]
fn count<const WORD: usize>(counts: v128) -> u32 {
    u64x2_extract_lane::<WORD>(counts) as u32
}
