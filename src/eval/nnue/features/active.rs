//! A list of features.

use crate::eval::nnue::simd::LANES;

/// Enough for 32 pieces, the states, and each seat's 24 victims once for each of five kinds and once more for
/// the elephant.
const ROOM: usize = 1024;

pub struct Active {
    features: [u16; ROOM + LANES],
    count: usize,
}

impl Active {
    pub const EMPTY: Self = Self { features: [0; ROOM + LANES], count: 0 };

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.features[..self.count]
    }
}

/// Fills a list, and keeps its count in a register meanwhile.
pub(super) struct Writer<'a> {
    active: &'a mut Active,
    count: usize,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub(super) fn new(active: &'a mut Active) -> Self {
        Self { active, count: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, feature: usize) {
        self.push_first([feature as u16], 1);
    }

    /// Pushes the first `count` of these. It writes them all, which needs no branch.
    #[inline(always)]
    pub(super) fn push_first<const ALL: usize>(&mut self, features: [u16; ALL], count: u32) {
        self.active.features[self.count % ROOM..][..ALL].copy_from_slice(&features);
        self.count += count as usize;
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.active.count = self.count;
    }
}
