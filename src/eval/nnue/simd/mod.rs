//! Vector instructions, chosen when the program runs.
//!
//! A kernel is written once, over [`Simd`], and inlined into one copy for each instruction set.
//! Integer sums wrap, and floats are added in a fixed order with no fused multiply, so every copy
//! gives the same numbers.

#[macro_use]
mod instructions;
#[cfg(target_arch = "aarch64")]
mod neon;
mod path;
#[cfg(any(
    test,
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))
))]
mod plain;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
#[macro_use]
mod x86;
// It needs a macro of `x86`.
#[cfg(target_arch = "x86_64")]
mod avx512;

pub use instructions::{Kernel, LANES, Simd};
pub use path::SimdPath;
#[cfg(test)]
pub use plain::Plain;
