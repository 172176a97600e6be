//! The 64 squares, and how they look from each seat.

use std::fmt;

use super::Seat;

/// A square, ordered a1, b1 … h1, a2 … h8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, each from 0 to 7.
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check on every table of 64.
        (self.0 & 63) as usize
    }

    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// Where this square lies once the board is turned to put `seat` in Red's place.
    pub const fn seen_from(self, seat: Seat) -> Self {
        const TURNED: [[Square; 64]; 4] = {
            let mut table = [[Square::new(0, 0); 64]; 4];
            let mut index = 0;
            while index < 64 {
                let (file, rank) = (index as u8 % 8, index as u8 / 8);
                table[0][index] = Square::new(file, rank);
                table[1][index] = Square::new(7 - rank, file);
                table[2][index] = Square::new(7 - file, 7 - rank);
                table[3][index] = Square::new(rank, 7 - file);
                index += 1;
            }
            table
        };
        TURNED[seat.index()][self.index()]
    }
}

/// The square's name, which the reasons for refusing a turn need.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}
