//! From the facts of a position to the numbers of its features.

use super::active::{Active, Writer};
use super::{BIAS, Features, ONE_MOVE, PIECES, TWO_MOVES, WAYS};
use crate::eval::nnue::quad::Quad;
use crate::eval::nnue::simd::Simd;
use crate::game::{Bitboard, Kind, Piece, Seat, Square};

/// For each mover, way and attacker: the first feature of its threats, and its table in [`VICTIMS`].
pub(super) static ATTACKERS: [[(u16, u8); 64]; 4] = {
    let mut table = [[(0, 0); 64]; 4];
    let mut index = 0;
    while index < 4 * WAYS * 4 {
        let (way, seat, mover) = (index / 16, index / 4 % 4, index % 4);
        let place = (4 + seat - mover) % 4;
        table[mover][4 * way + seat] = match way {
            ..5 => ((ONE_MOVE + (place * 5 + way) * 15 * 4) as u16, seat as u8),
            _ => ((TWO_MOVES + (place * 6 + way - 5) * 15 * 2) as u16, 4 + seat as u8),
        };
        index += 1;
    }
    table
};

/// For each attacker in one move and then in two, and the victim's [`Piece::code`]: how far on the
/// feature is, by whether the victim's own seat and a third one guard it.
static VICTIMS: [[[u8; 4]; 32]; 8] = {
    let mut table = [[[0; 4]; 32]; 8];
    let mut index = 0;
    while index < 4 * 15 {
        let (seat, victim) = (index / 15, index as u8 % 15);
        let piece = Piece::new(
            Seat::from_index(seat + 1 + victim as usize / 5),
            Kind::HISTORIC[victim as usize % 5],
        );
        let (once, twice) = (4 * victim, 2 * victim);
        table[seat][Piece::code(Some(piece))] = [once, once + 1, once + 2, once + 3];
        table[4 + seat][Piece::code(Some(piece))] = [twice, twice + 1, twice + 1, twice + 1];
        index += 1;
    }
    table
};

/// For each way and attacker, some victims.
pub(super) type Victims = [[u64; 4]; WAYS];

impl Features {
    /// Lists every feature that holds.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, active: &mut Active) {
        let mut all = Writer::new(active);
        all.push(BIAS);
        self.list_pieces(self.board.occupied(), &mut all);
        self.states.iter().chain(&self.stage).for_each(|&state| all.push(state.into()));
        let mut words = 0;
        for (way, &victims) in self.threats.iter().enumerate() {
            words |= Quad::new(simd, victims).seats() << (4 * way);
        }
        self.list_threats(&mut { self.threats }, words, &mut all);
    }

    #[inline(always)]
    pub(super) fn list_pieces(&self, squares: Bitboard, list: &mut Writer<'_>) {
        for square in squares & self.board.occupied() {
            list.push(self.piece(square));
        }
    }

    /// `words` has a bit for each word of the `victims` that is not empty. They are all left empty.
    #[inline(always)]
    pub(super) fn list_threats(
        &self,
        victims: &mut Victims,
        mut words: u64,
        list: &mut Writer<'_>,
    ) {
        // Each round takes one victim from every word, so that no step waits for the one before.
        while words != 0 {
            for word in Bitboard(std::mem::take(&mut words)).into_iter().map(Square::index) {
                let victims = &mut victims.as_flattened_mut()[word];
                let square = Square::from_index(victims.trailing_zeros() as usize % 64);
                *victims &= victims.wrapping_sub(1);
                words |= u64::from(*victims != 0) << word;
                list.push(self.threat(word, square));
            }
        }
    }

    /// How many seats after the mover this one comes.
    #[inline(always)]
    fn place(&self, seat: usize) -> usize {
        Seat::from_index(seat).after(self.mover)
    }

    /// The feature of the piece on a square.
    #[inline(always)]
    fn piece(&self, square: Square) -> usize {
        let (seat, kind) = self.board.indices_at(square);
        let plane = if self.heirs >> square.index() & 1 == 0 { kind } else { 5 };
        PIECES + 64 * (6 * self.place(seat) + plane) + square.seen_from(self.mover).index()
    }

    /// The feature of a threat to the piece on a square, by the way and the attacker of this word.
    #[inline(always)]
    fn threat(&self, word: usize, square: Square) -> usize {
        let bit = |squares: u64| (squares >> square.index() & 1) as usize;
        let watch = 2 * bit(self.guarded) + bit(self.contested[word % 4]);
        let (first, table) = ATTACKERS[self.mover.index()][word];
        let victim = Piece::code(self.board.at(square));
        usize::from(first) + usize::from(VICTIMS[usize::from(table % 8)][victim][watch])
    }
}
