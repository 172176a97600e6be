//! All that chance decides about one round of a match.

use crate::game::{Rng, Seat};

/// A round of a match. Stored matches can be resumed only while its streams stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub srand: u64,
    /// From 1.
    pub round: u32,
}

impl Deal {
    fn stream(self, number: usize) -> Rng {
        Rng::seeded(self.srand, u64::from(self.round) << 3 | number as u64)
    }

    /// Each seat's rolls. They do not depend on how often the other seats throw.
    pub(super) fn rngs(self) -> [Rng; 4] {
        Seat::ALL.map(|seat| self.stream(seat.index()))
    }

    pub(super) fn opening_stream(self) -> Rng {
        self.stream(4)
    }

    pub(super) fn seating_stream(self) -> Rng {
        self.stream(5)
    }

    /// For each seat, a seed from 1 for an engine that plays at random.
    pub(super) fn seeds(self) -> [i64; 4] {
        let mut stream = self.stream(6);
        [(); 4].map(|()| 1 + stream.below(i32::MAX as usize) as i64)
    }
}

pub(super) fn shuffle<T>(items: &mut [T], mut stream: Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, stream.below(last + 1));
    }
}
