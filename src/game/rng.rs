//! Seeded chance: dice, and draws of any other kind.

use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Dice, Variant};

/// A stream of throws. A seeded one is the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Each pair of `seed` and `stream` gives throws that are independent of the others.
    pub fn seeded(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    /// The next throw, or `None` in a variant without dice.
    pub fn throw(&mut self, variant: Variant) -> Option<Dice> {
        let faces = variant.rules().faces.clone()?;
        let throw = [(); 2].map(|()| faces.start() + self.below(faces.len()) as u8);
        Dice::new(throw, variant).ok()
    }

    /// A number below `count`. The range sampling of `rand` may change between its releases, and
    /// this may not; its bias is `count` in 2^64.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of the items, drawn in proportion to its odds. `None` if there is none.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        const STEPS: usize = 1 << 20;
        let total: f32 = items.clone().map(|(_, odds)| odds).sum();
        let mut left = total * self.below(STEPS) as f32 / STEPS as f32;
        let mut drawn = None;
        for (item, odds) in items {
            (drawn, left) = (Some(item), left - odds);
            if left < 0.0 {
                break;
            }
        }
        drawn
    }
}
