//! NEON, which every 64-bit ARM has.

use std::arch::aarch64::{int16x8_t, uint64x2_t};

use pulp::aarch64::Neon;
use pulp::cast;

use super::{LANES, Simd};

impl Simd for Neon {
    type Vector = [int16x8_t; 4];
    type Words = [uint64x2_t; 2];

    const REGISTER_VECTORS: usize = 8;
    const MULTIPLIES_BYTES: bool = true;

    lanewise!(Words, |self, a, b| {
        and => self.neon.vandq_u64(a, b),
        or => self.neon.vorrq_u64(a, b),
        xor => self.neon.veorq_u64(a, b),
        sum => self.neon.vaddq_u64(a, b),
        shift_left => self.neon.vshlq_u64(a, cast(b)),
        shift_right => self.neon.vshlq_u64(a, self.neon.vnegq_s64(cast(b))),
        equal => self.neon.vceqq_u64(a, b),
    });

    #[inline(always)]
    fn rotate(self, [low, high]: Self::Words) -> Self::Words {
        [self.neon.vextq_u64::<1>(low, high), self.neon.vextq_u64::<1>(high, low)]
    }

    lanewise!(Vector, |self, a, b| {
        add => self.neon.vaddq_s16(a, b),
        sub => self.neon.vsubq_s16(a, b),
        min => self.neon.vminq_s16(a, b),
        max => self.neon.vmaxq_s16(a, b),
        times => self.neon.vmulq_s16(a, b),
        product => self.neon.vqrdmulhq_s16(self.neon.vshlq_n_s16::<2>(a), b),
        add_sums => cast(self.neon.vaddq_s32(cast(a), cast(b))),
    });
    high_bytes!(|self, a| self.neon.vshrq_n_s16::<8>(a));

    #[inline(always)]
    fn narrow(self, [a, b, c, d]: Self::Vector) -> [u8; LANES] {
        cast([self.neon.vuzp1q_u8(cast(a), cast(b)), self.neon.vuzp1q_u8(cast(c), cast(d))])
    }

    #[inline(always)]
    fn dot(self, mut sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let neon = self.neon;
        for (sum, (a, b)) in sums.iter_mut().zip(a.into_iter().zip(b)) {
            let low = neon.vmull_s16(neon.vget_low_s16(a), neon.vget_low_s16(b));
            let products = neon.vpaddq_s32(low, neon.vmull_high_s16(a, b));
            *sum = cast(neon.vaddq_s32(cast(*sum), products));
        }
        sums
    }

    #[inline(always)]
    fn dot_bytes(self, mut sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let neon = self.neon;
        for (index, sum) in sums.iter_mut().enumerate() {
            // Both are negated, since a byte with a sign holds -128 and not 128.
            let a = neon.vnegq_s8(cast(a[index]));
            let b = neon.vnegq_s8(cast(b[index]));
            let low = neon.vmull_s8(neon.vget_low_s8(a), neon.vget_low_s8(b));
            let products = neon.vpaddq_s16(low, neon.vmull_high_s8(a, b));
            *sum = cast(neon.vpadalq_s16(cast(*sum), products));
        }
        sums
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        let neon = self.neon;
        let [low, high] = cast(bytes);
        let bits = cast([1_u16, 2, 4, 8, 16, 32, 64, 128]);
        let low = neon.vandq_u16(neon.vtstq_u16(low, low), bits);
        let high = neon.vandq_u16(neon.vtstq_u16(high, high), neon.vshlq_n_u16::<8>(bits));
        neon.vaddvq_u16(neon.vorrq_u16(low, high)).into()
    }

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        [cast(self.neon.vdupq_n_s32(bits)); 4]
    }
}
