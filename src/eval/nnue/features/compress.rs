//! Listing a change with instructions that compress a vector.
//!
//! They turn all victims of a word into features at once. That spares most loops of `listing`, whose ends
//! the processor cannot foresee.

use pulp::cast;

use super::Features;
use super::active::Writer;
use super::listing::{ATTACKERS, Victims};
use crate::eval::nnue::simd::{LANES, Simd};
use crate::game::{Bitboard, Kind, Seat, Square};

/// Lists the states that have a bit in `lanes`.
#[inline(always)]
pub(super) fn states<S: Simd>(simd: S, features: &Features, lanes: u32, list: &mut Writer<'_>) {
    list.push_first::<LANES>(cast(simd.compress(lanes, cast(features.states))), lanes.count_ones());
}

/// Lists some threats of two positions with the same mover. `words` has a bit for each word of the victims that
/// is not empty for one of them.
#[inline(always)]
pub(super) fn threats<S: Simd>(
    simd: S,
    [new, old]: [&Features; 2],
    victims: &[Victims; 2],
    words: u64,
    mut lists: [&mut Writer<'_>; 2],
) {
    let offsets = [new.offsets(simd), old.offsets(simd)];
    for word in Bitboard(words).into_iter().map(Square::index) {
        let (first, table) = ATTACKERS[new.mover.index()][word];
        let first = simd.splat(cast([first; 2]));
        for (side, list) in lists.iter_mut().enumerate() {
            let victims = victims[side].as_flattened()[word];
            let offsets = simd.compress_bytes(victims, offsets[side][usize::from(table % 8)]);
            list.push_first::<LANES>(cast(simd.add(first, offsets)), victims.count_ones());
        }
    }
}

impl Features {
    /// For each attacker in one move and then in two, a byte for each square: how far on the feature of a
    /// threat to its piece is.
    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S) -> [S::Vector; 8] {
        let mut of_kinds = simd.splat(0);
        for kind in Kind::OFFICERS {
            of_kinds =
                simd.add_to_bytes(of_kinds, self.board.of_kind(kind).0, 2 * kind.index() as u8);
        }
        let mut offsets = [of_kinds; 8];
        for seat in Seat::ALL {
            let of_victims = simd.add_to_bytes(of_kinds, self.board.army(seat.plus(2)).0, 10);
            let of_victims = simd.add_to_bytes(of_victims, self.board.army(seat.plus(3)).0, 20);
            let contested = self.contested[seat.index()];
            let once = simd.add_to_bytes(of_victims, self.guarded, 1);
            offsets[seat.index()] = simd.add_to_bytes(simd.add(once, once), contested, 1);
            offsets[4 + seat.index()] = simd.add_to_bytes(of_victims, contested | self.guarded, 1);
        }
        offsets
    }
}
