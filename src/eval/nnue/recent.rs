//! The accumulators of one mover's latest positions.
//!
//! A tree search jumps from line to line, so the last position is seldom the nearest. An update from the
//! nearest of several adds about half as many rows.

use super::features::Features;
use super::layers::Sums;
use crate::game::Bitboard;

/// More would save few rows, and take the room of the net in the processor's cache.
const KEPT: usize = 16;

/// A ring of accumulators, in which each new position takes the place of the oldest.
pub struct Recent {
    pub features: [Features; KEPT],
    pub sums: [Sums; KEPT],
    /// For each, the squares that have a piece.
    occupied: [Bitboard; KEPT],
    latest: usize,
}

impl Recent {
    pub fn filled_with(features: &Features, sums: &Sums, occupied: Bitboard) -> Box<Self> {
        let features = std::array::from_fn(|_| features.clone());
        Box::new(Self { features, sums: [*sums; KEPT], occupied: [occupied; KEPT], latest: 0 })
    }

    #[inline(always)]
    pub fn latest(&self) -> usize {
        self.latest % KEPT
    }

    /// The one whose pieces stand most nearly on these squares; of equals, the latest.
    #[inline(always)]
    pub fn nearest(&self, occupied: Bitboard) -> usize {
        let mut least = u32::MAX;
        for (index, &old) in self.occupied.iter().enumerate() {
            let age = self.latest.wrapping_sub(index) % KEPT;
            least = least.min(((old ^ occupied).len() * KEPT + age) as u32);
        }
        self.latest.wrapping_sub(least as usize) % KEPT
    }

    /// The place for a new position, which becomes the latest.
    #[inline(always)]
    pub fn make_room(&mut self, occupied: Bitboard) -> usize {
        self.latest = (self.latest + 1) % KEPT;
        self.occupied[self.latest] = occupied;
        self.latest
    }
}
