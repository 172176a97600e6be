//! Hash keys.

use super::{Piece, Square};

/// Scatters the bits of `value`, one to one: the SplitMix64 step.
pub const fn mix(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

static PIECES: [[u64; 64]; 20] = {
    let mut keys = [[0; 64]; 20];
    let mut index = 0;
    while index < 20 * 64 {
        // Mixed twice, so that no key equals the mix of a position's small counters.
        keys[index / 64][index % 64] = mix(mix(index as u64));
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.kind_index() * 4 + piece.seat().index()][square.index()]
}
