//! The kings that count towards the historic score of 54.

use super::Seat;

/// The score for taking all three kings.
pub const THREE_KINGS_POINTS: u16 = 54;

/// Which seats have captured a king of which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingsTaken(u16);

impl KingsTaken {
    pub fn insert(&mut self, captor: Seat, victim: Seat) {
        self.0 |= 1 << (4 * captor.index() + victim.index());
    }

    pub fn contains(self, captor: Seat, victim: Seat) -> bool {
        self.0 >> (4 * captor.index() + victim.index()) & 1 != 0
    }

    /// Four bits for each captor, one for each victim.
    pub fn bits(self) -> u16 {
        self.0
    }

    /// Each captor with its victim, in seat order.
    pub fn iter(self) -> impl Iterator<Item = (Seat, Seat)> {
        let pairs = (0..16).map(|bit| (Seat::from_index(bit / 4), Seat::from_index(bit)));
        pairs.filter(move |&(captor, victim)| self.contains(captor, victim))
    }

    pub fn has_all(self, captor: Seat) -> bool {
        (1..4).all(|steps| self.contains(captor, captor.plus(steps)))
    }
}
