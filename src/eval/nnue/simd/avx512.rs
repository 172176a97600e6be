//! AVX-512 as Ice Lake, Zen 4 and all later processors have it.
//!
//! `pulp` has no safe form of VNNI and VBMI2, with which an evaluation with dice takes about a fifth less time on a
//! Zen 5. Every `unsafe` here only calls code that needs those instructions, and is sound since an [`Avx512`] is made
//! only where they exist.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, __m512i, _mm512_dpbusd_epi32, _mm512_dpwssd_epi32, _mm512_maskz_compress_epi8,
    _mm512_maskz_compress_epi16,
};
use std::ops::Deref;

use pulp::cast;
use pulp::x86::V4;

use super::{Kernel, LANES, Simd};

#[derive(Clone, Copy, Debug)]
pub struct Avx512(V4);

impl Avx512 {
    pub fn try_new() -> Option<Self> {
        let has_more = is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq");
        V4::try_new().filter(|_| has_more).map(Self)
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "bmi1,bmi2,lzcnt,popcnt,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vnni,avx512vbmi2,avx512vpopcntdq")]
        fn avx512<K: Kernel>(simd: Avx512, kernel: K) -> K::Output {
            kernel.run(simd)
        }

        // SAFETY: `V4` proves the first line of features, and `try_new` has checked the second.
        unsafe { avx512(self, kernel) }
    }
}

impl Deref for Avx512 {
    type Target = V4;

    #[inline(always)]
    fn deref(&self) -> &V4 {
        &self.0
    }
}

impl Simd for Avx512 {
    type Vector = [__m512i; 1];

    const REGISTER_VECTORS: usize = 32;
    const MULTIPLIES_BYTES: bool = true;
    const COMPRESSES: bool = true;

    words!();
    lanewise!(Vector, |self, a, b| {
        add => self.avx512bw._mm512_add_epi16(a, b),
        sub => self.avx512bw._mm512_sub_epi16(a, b),
        min => self.avx512bw._mm512_min_epi16(a, b),
        max => self.avx512bw._mm512_max_epi16(a, b),
        times => self.avx512bw._mm512_mullo_epi16(a, b),
        product => self.avx512bw._mm512_mulhrs_epi16(self.avx512bw._mm512_slli_epi16::<2>(a), b),
        add_sums => self.avx512f._mm512_add_epi32(a, b),
    });
    high_bytes!(|self, a| self.avx512bw._mm512_srai_epi16::<8>(a));

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        [self.avx512f._mm512_set1_epi32(bits)]
    }

    #[inline(always)]
    fn narrow(self, [a]: Self::Vector) -> [u8; LANES] {
        cast(self.avx512bw._mm512_cvtepi16_epi8(a))
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        self.avx512bw._mm256_test_epi16_mask(cast(bytes), cast(bytes)).into()
    }

    #[inline(always)]
    fn add_to_bytes(self, [a]: Self::Vector, chosen: u64, number: u8) -> Self::Vector {
        [self.avx512bw._mm512_mask_add_epi8(a, chosen, a, cast([number; 2 * LANES]))]
    }

    #[inline(always)]
    fn dot(self, [sums]: Self::Vector, [a]: Self::Vector, [b]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves VNNI.
        [unsafe { _mm512_dpwssd_epi32(sums, a, b) }]
    }

    #[inline(always)]
    fn dot_bytes(self, [sums]: Self::Vector, [a]: Self::Vector, [b]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves VNNI.
        [unsafe { _mm512_dpbusd_epi32(sums, a, b) }]
    }

    #[inline(always)]
    fn compress(self, chosen: u32, [a]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves VBMI2.
        [unsafe { _mm512_maskz_compress_epi16(chosen, a) }]
    }

    #[inline(always)]
    fn compress_bytes(self, chosen: u64, [a]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves VBMI2.
        let [first, _]: [__m256i; 2] = cast(unsafe { _mm512_maskz_compress_epi8(chosen, a) });
        [self.avx512bw._mm512_cvtepu8_epi16(first)]
    }
}
