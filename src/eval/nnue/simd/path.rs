//! Running a kernel on an instruction set.

use super::Kernel;

/// The choice of an instruction set.
#[derive(Clone, Copy, Debug)]
pub enum SimdPath {
    /// What every processor of the target has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
}

impl SimdPath {
    pub fn best() -> Self {
        Self::available().last().map_or(Self::Portable, |(_, path)| path)
    }

    /// Every path that runs here, with its name, the portable one first.
    pub fn available() -> impl Iterator<Item = (&'static str, Self)> {
        let paths = [
            Some(("portable", Self::Portable)),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(|simd| ("avx2", Self::Avx2(simd))),
            #[cfg(target_arch = "x86_64")]
            super::avx512::Avx512::try_new().map(|simd| ("avx512", Self::Avx512(simd))),
        ];
        paths.into_iter().flatten()
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[inline(never)]
        fn portable<K: Kernel>(kernel: K) -> K::Output {
            #[cfg(target_arch = "x86_64")]
            let simd = pulp::x86::V1::try_new().expect("every x86-64 has SSE2");
            #[cfg(target_feature = "simd128")]
            let simd = super::wasm::Simd128;
            #[cfg(target_arch = "aarch64")]
            let simd = pulp::aarch64::Neon::try_new().expect("every 64-bit ARM has NEON");
            #[cfg(not(any(
                target_arch = "x86_64",
                target_arch = "aarch64",
                target_feature = "simd128"
            )))]
            let simd = super::plain::Plain::<false>;
            kernel.run(simd)
        }

        match self {
            Self::Portable => portable(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || kernel.run(simd),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(kernel),
        }
    }
}
