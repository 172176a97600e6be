//! Means with their 95% intervals, Elo, and the sequential probability ratio test.

mod bounded;
mod elo;
mod sample;
mod sprt;

#[cfg(test)]
mod tests;

pub use bounded::{Bounded, Possible};
pub use elo::elo;
pub use sample::{Estimate, ONE, Sample, fixed};
pub use sprt::{Sprt, SprtError, Verdict};
