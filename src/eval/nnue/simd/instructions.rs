//! What an instruction set must offer.

use bytemuck::Pod;

/// The 16-bit lanes of a [`Simd::Vector`].
pub const LANES: usize = 32;

/// An instruction set that this processor has.
pub trait Simd: Copy {
    /// 512 bits, in as many registers as that takes.
    type Vector: Pod;
    /// Four words of 64 bits.
    type Words: Pod;

    /// Whether a register has only 128 bits. Then a whole row does not fit in the registers, and an
    /// input of a dense layer costs so much that it pays to skip those that are zero.
    const IS_NARROW: bool = false;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low and the high 16 bits of each product.
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds the products of each two neighbouring lanes to a 32-bit lane of `sums`.
    fn dot(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The same two lanes, again and again.
    fn splat(self, pair: [i16; 2]) -> Self::Vector;

    /// A bit for each two neighbouring lanes that are not both zero.
    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> u64 {
        let pairs: [u32; LANES / 2] = bytemuck::cast(a);
        pairs.into_iter().rfold(0, |bits, pair| bits << 1 | u64::from(pair != 0))
    }

    fn and(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn or(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn xor(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn sum(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn shift_left(self, a: Self::Words, by: Self::Words) -> Self::Words;
    fn shift_right(self, a: Self::Words, by: Self::Words) -> Self::Words;
    /// All ones where the words are equal, and else zero.
    fn equal(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// The top bit of each word.
    fn signs(self, a: Self::Words) -> u64;
    /// Each word takes the place of the one before it.
    fn rotate(self, a: Self::Words) -> Self::Words;
}

/// Writes methods that do the same to every lane or register of their two arguments.
macro_rules! lanewise {
    ($type:ident, |$simd:ident, $a:ident, $b:ident| { $($name:ident => $lane:expr,)* }) => {$(
        #[inline(always)]
        fn $name($simd, mut left: Self::$type, right: Self::$type) -> Self::$type {
            for index in 0..left.len() {
                let ($a, $b) = (left[index], right[index]);
                left[index] = $lane;
            }
            left
        }
    )*};
}

/// The words, one at a time.
#[cfg(not(target_feature = "simd128"))]
macro_rules! plain_words {
    () => {
        type Words = [u64; 4];

        lanewise!(Words, |self, a, b| {
            and => a & b,
            or => a | b,
            xor => a ^ b,
            sum => a.wrapping_add(b),
            shift_left => a.wrapping_shl(b as u32),
            shift_right => a.wrapping_shr(b as u32),
            equal => u64::from(a == b).wrapping_neg(),
        });

        #[inline(always)]
        fn signs(self, [a, b, c, d]: Self::Words) -> u64 {
            a >> 63 | b >> 63 << 1 | c >> 63 << 2 | d >> 63 << 3
        }

        #[inline(always)]
        fn rotate(self, [a, b, c, d]: Self::Words) -> Self::Words {
            [b, c, d, a]
        }
    };
}
