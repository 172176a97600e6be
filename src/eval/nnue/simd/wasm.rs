//! The 128-bit vectors of WebAssembly.

use std::arch::wasm32::*;

use pulp::cast;

use super::Simd;

#[derive(Clone, Copy)]
pub struct Simd128;

impl Simd for Simd128 {
    type Vector = [v128; 4];

    plain_words!();

    lanewise!(Vector, |self, a, b| {
        add => i16x8_add(a, b),
        sub => i16x8_sub(a, b),
        min => i16x8_min(a, b),
        max => i16x8_max(a, b),
        mul_low => i16x8_mul(a, b),
        mul_high => i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(
            i32x4_extmul_low_i16x8(a, b),
            i32x4_extmul_high_i16x8(a, b),
        ),
    });

    #[inline(always)]
    fn dot(self, mut sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(a[index], b[index]));
        }
        sums
    }

    #[inline(always)]
    fn splat(self, pair: [i16; 2]) -> Self::Vector {
        [i32x4_splat(cast(pair)); 4]
    }
}
