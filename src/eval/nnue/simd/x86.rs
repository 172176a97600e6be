//! SSE2 and AVX2.

use std::arch::x86_64::{__m128i, __m256i};

use pulp::cast;
use pulp::x86::{V1, V3};

use super::{LANES, Simd};

/// Four words fill an AVX2 register, so AVX-512 has nothing to add to these.
macro_rules! words {
    () => {
        type Words = [__m256i; 1];

        lanewise!(Words, |self, a, b| {
            and => self.avx2._mm256_and_si256(a, b),
            or => self.avx2._mm256_or_si256(a, b),
            xor => self.avx2._mm256_xor_si256(a, b),
            sum => self.avx2._mm256_add_epi64(a, b),
            shift_left => self.avx2._mm256_sllv_epi64(a, b),
            shift_right => self.avx2._mm256_srlv_epi64(a, b),
            equal => self.avx2._mm256_cmpeq_epi64(a, b),
        });

        #[inline(always)]
        fn signs(self, a: Self::Words) -> u64 {
            self.avx._mm256_movemask_pd(cast(a)) as u64
        }

        #[inline(always)]
        fn rotate(self, [a]: Self::Words) -> Self::Words {
            [self.avx2._mm256_permute4x64_epi64::<0b00_11_10_01>(a)]
        }
    };
}

impl Simd for V1 {
    type Vector = [__m128i; 4];

    const REGISTER_VECTORS: usize = 4;
    const MULTIPLIES_BYTES: bool = false;

    plain_words!();
    lanewise!(Vector, |self, a, b| {
        add => self.sse2._mm_add_epi16(a, b),
        sub => self.sse2._mm_sub_epi16(a, b),
        min => self.sse2._mm_min_epi16(a, b),
        max => self.sse2._mm_max_epi16(a, b),
        times => self.sse2._mm_mullo_epi16(a, b),
        product => self.sse2._mm_avg_epu16(
            self.sse2._mm_mulhi_epi16(self.sse2._mm_slli_epi16::<4>(a), b),
            self.sse2._mm_setzero_si128(),
        ),
        add_sums => self.sse2._mm_add_epi32(a, b),
    });
    high_bytes!(|self, a| self.sse2._mm_srai_epi16::<8>(a));

    #[inline(always)]
    fn dot(self, mut sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = self.sse2._mm_add_epi32(*sum, self.sse2._mm_madd_epi16(a[index], b[index]));
        }
        sums
    }

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        [self.sse2._mm_set1_epi32(bits); 4]
    }

    #[inline(always)]
    fn narrow(self, [a, b, c, d]: Self::Vector) -> [u8; LANES] {
        cast([self.sse2._mm_packus_epi16(a, b), self.sse2._mm_packus_epi16(c, d)])
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        // Packing saturates, so only zero becomes zero.
        let (sse2, [low, high]) = (self.sse2, cast(bytes));
        let bytes = sse2._mm_packs_epi16(low, high);
        let zeros = sse2._mm_movemask_epi8(sse2._mm_cmpeq_epi8(bytes, sse2._mm_setzero_si128()));
        u64::from(!(zeros as u16))
    }
}

impl Simd for V3 {
    type Vector = [__m256i; 2];

    const REGISTER_VECTORS: usize = 8;
    const MULTIPLIES_BYTES: bool = true;

    words!();
    lanewise!(Vector, |self, a, b| {
        add => self.avx2._mm256_add_epi16(a, b),
        sub => self.avx2._mm256_sub_epi16(a, b),
        min => self.avx2._mm256_min_epi16(a, b),
        max => self.avx2._mm256_max_epi16(a, b),
        times => self.avx2._mm256_mullo_epi16(a, b),
        product => self.avx2._mm256_mulhrs_epi16(self.avx2._mm256_slli_epi16::<2>(a), b),
        add_sums => self.avx2._mm256_add_epi32(a, b),
    });
    high_bytes!(|self, a| self.avx2._mm256_srai_epi16::<8>(a));

    #[inline(always)]
    fn dot(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let avx2 = self.avx2;
        [
            avx2._mm256_add_epi32(sums[0], avx2._mm256_madd_epi16(a[0], b[0])),
            avx2._mm256_add_epi32(sums[1], avx2._mm256_madd_epi16(a[1], b[1])),
        ]
    }

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        [self.avx._mm256_set1_epi32(bits); 2]
    }

    #[inline(always)]
    fn dot_bytes(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let products = [
            self.avx2._mm256_maddubs_epi16(a[0], b[0]),
            self.avx2._mm256_maddubs_epi16(a[1], b[1]),
        ];
        self.dot(sums, products, self.splat(cast([1_i16; 2])))
    }

    #[inline(always)]
    fn narrow(self, [a, b]: Self::Vector) -> [u8; LANES] {
        cast(
            self.avx2
                ._mm256_permute4x64_epi64::<0b11_01_10_00>(self.avx2._mm256_packus_epi16(a, b)),
        )
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        V1 { sse: self.sse, sse2: self.sse2, fxsr: self.fxsr }.nonzero(bytes)
    }
}
