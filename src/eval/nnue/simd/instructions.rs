//! What an instruction set must offer, and the work that runs on one.

use bytemuck::Pod;

/// The 16-bit lanes of a [`Simd::Vector`].
pub const LANES: usize = 32;

/// Work that is compiled once for each path. `run`, and all that it calls, must be inlined.
pub trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this processor has.
pub trait Simd: Copy {
    /// 512 bits, in as many registers as that takes.
    type Vector: Pod;
    /// Four words of 64 bits.
    type Words: Pod;

    /// How many vectors its registers hold.
    const REGISTER_VECTORS: usize;
    /// Whether [`Self::dot_bytes`] is quicker than two of [`Self::dot`].
    const MULTIPLIES_BYTES: bool;
    /// Whether [`Self::compress`], [`Self::compress_bytes`] and [`Self::add_to_bytes`] are quick.
    const COMPRESSES: bool = false;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low 16 bits of the products.
    fn times(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The high byte of each lane, with its sign.
    fn high_bytes(self, a: Self::Vector) -> Self::Vector;
    /// The products over 8,192, rounded, of lanes from 0 to 1,024.
    fn product(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Lanes from 0 to 128, as bytes.
    fn narrow(self, a: Self::Vector) -> [u8; LANES];
    /// Adds lanes of 32 bits.
    fn add_sums(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds the products of each two neighbouring lanes to a 32-bit lane of `sums`.
    fn dot(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The same 32 bits, again and again.
    fn splat(self, bits: i32) -> Self::Vector;

    /// As [`Self::dot`], for each four bytes. Those of `a` are from 0 to 128, and those of `b` from -127 to 127.
    #[inline(always)]
    fn dot_bytes(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let mut sums: [i32; LANES / 2] = bytemuck::cast(sums);
        let a: [[u8; 4]; LANES / 2] = bytemuck::cast(a);
        let b: [[i8; 4]; LANES / 2] = bytemuck::cast(b);
        for (sum, (a, b)) in sums.iter_mut().zip(a.into_iter().zip(b)) {
            let products = a.into_iter().zip(b).map(|(a, b)| i32::from(a) * i32::from(b));
            *sum = products.fold(*sum, i32::wrapping_add);
        }
        bytemuck::cast(sums)
    }

    /// The sum of the lanes of 32 bits.
    #[inline(always)]
    fn total(self, a: Self::Vector) -> i32 {
        bytemuck::cast::<_, [i32; LANES / 2]>(a).into_iter().fold(0, i32::wrapping_add)
    }

    /// A bit for each two neighbouring bytes that are not both zero.
    fn nonzero(self, bytes: [u8; LANES]) -> u64;

    /// The lanes that have a bit in `chosen`, and then zeros.
    fn compress(self, chosen: u32, a: Self::Vector) -> Self::Vector {
        compressed(chosen.into(), bytemuck::cast::<_, [u16; LANES]>(a))
    }

    /// The same for bytes, each of which gets a lane. Those for which there is none are left out.
    fn compress_bytes(self, chosen: u64, a: Self::Vector) -> Self::Vector {
        compressed(chosen, bytemuck::cast::<_, [u8; 2 * LANES]>(a).map(u16::from))
    }

    /// Adds a number to the bytes that have a bit in `chosen`.
    fn add_to_bytes(self, a: Self::Vector, chosen: u64, number: u8) -> Self::Vector {
        let bytes: [u8; 2 * LANES] = bytemuck::cast(a);
        let sum = |index: usize| bytes[index].wrapping_add(number * (chosen >> index & 1) as u8);
        bytemuck::cast::<[u8; 2 * LANES], _>(std::array::from_fn(sum))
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
    #[inline(always)]
    fn signs(self, words: Self::Words) -> u64 {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast(words);
        a >> 63 | b >> 63 << 1 | c >> 63 << 2 | d >> 63 << 3
    }
    /// Each word takes the place of the one before it.
    fn rotate(self, a: Self::Words) -> Self::Words;
}

fn compressed<V: Pod>(chosen: u64, numbers: impl IntoIterator<Item = u16>) -> V {
    let mut kept = numbers.into_iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
    bytemuck::cast([(); LANES].map(|()| kept.next().map_or(0, |(_, number)| number)))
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

/// Writes [`Simd::high_bytes`], from what it does to a lane or a register.
macro_rules! high_bytes {
    (|$simd:ident, $a:ident| $lane:expr) => {
        #[inline(always)]
        fn high_bytes($simd, mut lanes: Self::Vector) -> Self::Vector {
            for index in 0..lanes.len() {
                let $a = lanes[index];
                lanes[index] = $lane;
            }
            lanes
        }
    };
}

/// The words, one at a time.
#[cfg(any(test, not(any(target_feature = "simd128", target_arch = "aarch64"))))]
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
        fn rotate(self, [a, b, c, d]: Self::Words) -> Self::Words {
            [b, c, d, a]
        }
    };
}
