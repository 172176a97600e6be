//! Plain Rust, which the compiler vectorises as far as the target allows.

use pulp::cast;

use super::{LANES, Simd};

/// Only a test asks it to compress, so that the code for that runs on any processor.
#[derive(Clone, Copy)]
pub struct Plain<const COMPRESSES: bool>;

impl<const COMPRESSES: bool> Simd for Plain<COMPRESSES> {
    type Vector = [i16; LANES];

    const REGISTER_VECTORS: usize = 4;
    const MULTIPLIES_BYTES: bool = false;
    const COMPRESSES: bool = COMPRESSES;

    lanewise!(Vector, |self, a, b| {
        add => a.wrapping_add(b),
        sub => a.wrapping_sub(b),
        min => a.min(b),
        max => a.max(b),
        times => a.wrapping_mul(b),
        product => ((i32::from(a) * i32::from(b) + 4096) >> 13) as i16,
    });
    high_bytes!(|self, a| a >> 8);
    plain_words!();

    #[inline(always)]
    fn dot(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let mut sums: [i32; LANES / 2] = cast(sums);
        let product = |lane: usize| i32::from(a[lane]).wrapping_mul(b[lane].into());
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(product(2 * index).wrapping_add(product(2 * index + 1)));
        }
        cast(sums)
    }

    #[inline(always)]
    fn splat(self, bits: i32) -> Self::Vector {
        cast([bits; LANES / 2])
    }

    #[inline(always)]
    fn narrow(self, a: Self::Vector) -> [u8; LANES] {
        a.map(|lane| lane as u8)
    }

    #[inline(always)]
    fn nonzero(self, bytes: [u8; LANES]) -> u64 {
        let pairs: [u16; LANES / 2] = cast(bytes);
        pairs.into_iter().rfold(0, |bits, pair| bits << 1 | u64::from(pair != 0))
    }

    #[inline(always)]
    fn add_sums(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [a, b]: [[i32; LANES / 2]; 2] = cast([a, b]);
        cast::<[i32; LANES / 2], _>(std::array::from_fn(|lane| a[lane].wrapping_add(b[lane])))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Kernel, SimdPath};
    use super::*;
    use crate::game::samples;

    /// Every operation on two vectors.
    struct All([[i16; LANES]; 2]);

    impl Kernel for All {
        type Output = ([[i16; LANES]; 14], [u8; LANES], [u64; 3], [[u64; 4]; 8]);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let ([a, b], [x, y, ..]) = (self.0.map(cast), cast::<_, [[u64; 4]; 4]>(self.0));
            let (x, y, by) = (cast(x), cast(y), cast(y.map(|word| word % 64)));
            let vectors = [S::add, S::sub, S::min, S::max, S::add_sums].map(|it| it(simd, a, b));
            let [c, d, e, f, g] = vectors;
            let factors = self.0.map(|lanes| cast(lanes.map(|lane| lane.rem_euclid(1025))));
            let h = simd.product(factors[0], factors[1]);
            let inputs = cast::<_, [u8; 2 * LANES]>(a).map(|byte| byte.min(128));
            let weights = cast::<_, [i8; 2 * LANES]>(b).map(|byte| byte.max(-127));
            let bytes = simd.dot_bytes(a, cast(inputs), cast(weights));
            let words = [S::and, S::or, S::xor, S::sum, S::shift_left, S::shift_right]
                .map(|it| it(simd, x, by));
            let [i, j, k, l, m, n] = words;
            let sparse = self.0[0].map(|lane| lane.clamp(0, 255) as u8);
            let chosen = cast::<_, [u64; 8]>(self.0[1])[0];
            let (times, high) = (simd.times(a, b), simd.high_bytes(a));
            (
                [
                    c,
                    d,
                    e,
                    f,
                    g,
                    h,
                    times,
                    high,
                    simd.dot(a, a, b),
                    bytes,
                    simd.compress(chosen as u32, a),
                    simd.compress_bytes(chosen, a),
                    simd.add_to_bytes(a, chosen, 200),
                    simd.splat(self.0[0][0].into()),
                ]
                .map(cast),
                simd.narrow(h),
                [simd.signs(y), simd.nonzero(sparse), simd.total(a) as u64],
                [i, j, k, l, m, n, simd.equal(i, by), simd.rotate(y)].map(cast),
            )
        }
    }

    proptest! {
        #![proptest_config(samples::seeded(200))]

        #[test]
        fn it_gives_the_numbers_of_every_other_path(vectors: [[i16; LANES]; 2]) {
            for (name, path) in SimdPath::available() {
                prop_assert_eq!(path.run(All(vectors)), All(vectors).run(Plain::<false>), "{}", name);
            }
        }
    }
}
