//! From the facts of a position to the numbers of its features: all of them, or those that differ from another's.

use super::{Features, GROUPS, ONE_MOVE, PIECES, TWO_MOVES, WAYS};
use crate::eval::nnue::quad::Quad;
use crate::eval::nnue::simd::Simd;
use crate::game::{Bitboard, Kind, Piece, Seat, Square};

/// For each mover, way and attacker: the first feature of its threats, and its table in [`VICTIMS`].
static ATTACKERS: [[(u16, u8); 64]; 4] = {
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

/// Which way a feature has changed.
#[derive(Clone, Copy)]
pub enum Sign {
    Gained,
    Lost,
}

impl Sign {
    /// Adds a part of a feature's row to a sum, or takes it away.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, sum: S::Vector, part: S::Vector) -> S::Vector {
        match self {
            Self::Gained => simd.add(sum, part),
            Self::Lost => simd.sub(sum, part),
        }
    }
}

/// A list of features. It has room for 32 pieces, the groups, and each seat's 24 victims once for
/// each of five kinds and once more for the elephant.
pub struct Active {
    features: [u16; 1024],
    count: usize,
}

impl Active {
    pub const EMPTY: Self = Self { features: [0; 1024], count: 0 };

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
        self.active.features[self.count % 1024] = feature as u16;
        self.count += 1;
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.active.count = self.count;
    }
}

impl Features {
    /// Lists every feature that holds.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, active: &mut Active) {
        let mut all = Writer::new(active);
        self.board.occupied().into_iter().for_each(|square| all.push(self.piece(square)));
        // The last word of the groups is unused.
        (0..4 * GROUPS.len() - 1).for_each(|word| all.push(self.state(word)));
        let mut threats = self.threats;
        let mut words = 0;
        for (way, &victims) in threats.iter().enumerate() {
            words |= Quad::new(simd, victims).seats() << (4 * way);
        }
        self.for_each_threat(threats.as_flattened_mut(), words, |threat| all.push(threat));
    }

    /// Visits the features that hold here and not in `old`, and the other way round.
    #[inline(always)]
    pub(super) fn for_each_change<S: Simd>(
        &self,
        simd: S,
        old: &Self,
        mut visit: impl FnMut(Sign, usize),
    ) {
        let quad = |words| Quad::new(simd, words);
        let moved = self.board.differences(&old.board).0;
        let mut groups = 0;
        for group in 0..GROUPS.len() {
            groups |= (quad(self.groups[group]) ^ quad(old.groups[group])).seats() << (4 * group);
        }
        // A threat that stays is another feature if its victim or the victim's guard has changed.
        let (contested, was_contested) = (quad(self.contested), quad(old.contested));
        let renamed_once = contested ^ was_contested | (moved | self.guarded ^ old.guarded);
        let renamed_twice = (contested | self.guarded) ^ (was_contested | old.guarded) | moved;
        let [mut come, mut gone] = [[[0; 4]; WAYS]; 2];
        let [mut come_words, mut gone_words] = [0; 2];
        for way in 0..WAYS {
            let (now, before) = (quad(self.threats[way]), quad(old.threats[way]));
            let changed = now ^ before | if way < 5 { renamed_once } else { renamed_twice };
            come[way] = (now & changed).words();
            gone[way] = (before & changed).words();
            come_words |= (now & changed).seats() << (4 * way);
            gone_words |= (before & changed).seats() << (4 * way);
        }

        let squares = Bitboard(moved | self.heirs ^ old.heirs);
        for square in squares & self.board.occupied() {
            visit(Sign::Gained, self.piece(square));
        }
        for square in squares & old.board.occupied() {
            visit(Sign::Lost, old.piece(square));
        }
        for word in Bitboard(groups).into_iter().map(Square::index) {
            visit(Sign::Gained, self.state(word));
            visit(Sign::Lost, old.state(word));
        }
        self.for_each_threat(
            come.as_flattened_mut(),
            come_words,
            #[inline(always)]
            |threat| visit(Sign::Gained, threat),
        );
        old.for_each_threat(
            gone.as_flattened_mut(),
            gone_words,
            #[inline(always)]
            |threat| visit(Sign::Lost, threat),
        );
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

    /// The feature that a word of the groups stands for.
    #[inline(always)]
    fn state(&self, word: usize) -> usize {
        let (first, stride) = GROUPS[word / 4];
        first + stride * self.place(word) + self.groups.as_flattened()[word] as usize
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

    /// `words` has a bit for each of the `threats` that is not empty.
    #[inline(always)]
    fn for_each_threat(&self, threats: &mut [u64], mut words: u64, mut visit: impl FnMut(usize)) {
        // Each round takes one victim from every word, so that no step waits for the one before.
        while words != 0 {
            for word in Bitboard(std::mem::take(&mut words)).into_iter().map(Square::index) {
                let victims = &mut threats[word];
                let square = Square::from_index(victims.trailing_zeros() as usize % 64);
                *victims &= victims.wrapping_sub(1);
                words |= u64::from(*victims != 0) << word;
                visit(self.threat(word, square));
            }
        }
    }
}
