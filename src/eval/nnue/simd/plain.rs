//! Plain Rust, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use pulp::cast;

use super::{LANES, Simd};

#[derive(Clone, Copy)]
pub struct Plain;

impl Simd for Plain {
    type Vector = [i16; LANES];

    lanewise!(Vector, |self, a, b| {
        add => a.wrapping_add(b),
        sub => a.wrapping_sub(b),
        min => a.min(b),
        max => a.max(b),
        mul_low => a.wrapping_mul(b),
        mul_high => (i32::from(a).wrapping_mul(b.into()) >> 16) as i16,
    });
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
    fn splat(self, pair: [i16; 2]) -> Self::Vector {
        from_fn(|lane| pair[lane % 2])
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
        type Output = ([[i16; LANES]; 8], [u64; 2], [[u64; 4]; 8]);

        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let ([a, b], [x, y, ..]) = (self.0.map(cast), cast::<_, [[u64; 4]; 4]>(self.0));
            let (x, y, by) = (cast(x), cast(y), cast(y.map(|word| word % 64)));
            let vectors =
                [S::add, S::sub, S::min, S::max, S::mul_low, S::mul_high].map(|it| it(simd, a, b));
            let [c, d, e, f, g, h] = vectors;
            let words = [S::and, S::or, S::xor, S::sum, S::shift_left, S::shift_right]
                .map(|it| it(simd, x, by));
            let [i, j, k, l, m, n] = words;
            (
                [c, d, e, f, g, h, simd.dot(a, a, b), simd.splat([self.0[0][0], self.0[1][0]])]
                    .map(cast),
                [simd.signs(y), simd.nonzero(simd.max(a, simd.splat([0; 2])))],
                [i, j, k, l, m, n, simd.equal(i, by), simd.rotate(y)].map(cast),
            )
        }
    }

    proptest! {
        #![proptest_config(samples::seeded(200))]

        #[test]
        fn it_gives_the_numbers_of_every_other_path(vectors: [[i16; LANES]; 2]) {
            for (name, path) in SimdPath::available() {
                prop_assert_eq!(path.run(All(vectors)), All(vectors).run(Plain), "{}", name);
            }
        }
    }
}
