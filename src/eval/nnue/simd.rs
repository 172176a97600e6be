//! The choice of vector instructions, made when the program runs.
//!
//! A kernel is plain Rust, inlined into one copy for each instruction set. Integer sums wrap, and
//! floats are added in a fixed order with no fused multiply, so every copy gives the same numbers.

use pulp::{Arch, Simd, WithSimd};

/// Work that is compiled once for each path. `run`, and all that it calls, must be inlined.
pub trait Kernel {
    type Output;

    fn run(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdPath(Arch);

impl SimdPath {
    pub fn best() -> Self {
        Self(Arch::new())
    }

    /// Every path that runs here, with its name, the portable one first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let paths = [
            Some(("portable", Arch::Scalar)),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(|simd| ("avx2", Arch::V3(simd))),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(|simd| ("avx512", Arch::V4(simd))),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(|simd| ("neon", Arch::Neon(simd))),
        ];
        paths.into_iter().flatten().map(|(name, arch)| (name, Self(arch))).collect()
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        struct Adapter<K>(K);

        impl<K: Kernel> WithSimd for Adapter<K> {
            type Output = K::Output;

            #[inline(always)]
            fn with_simd<S: Simd>(self, _: S) -> K::Output {
                self.0.run()
            }
        }

        self.0.dispatch(Adapter(kernel))
    }
}
