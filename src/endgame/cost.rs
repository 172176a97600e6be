//! About what it takes to solve an ending, with all the phases that it can lead to.

use super::MOST_PIECES;
use super::chain::bytes_per_node;
use super::value::SLOT_BITS;
use crate::game::{Bitboard, Board, Family, Kind, Position};

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The nodes of a search that take about as long.
    pub work: u64,
    /// The least memory.
    pub bytes: u64,
}

/// A table with dice takes about as long for each of its nodes as a search does for one. Without dice a
/// turn has one move, and the layers soon repeat.
const DICELESS_SPEED: f64 = 4.0;
/// A table of more nodes than this no longer fits the processor's caches, and is so many times slower.
const CACHED_NODES: f64 = 1e6;
const UNCACHED_SLOWNESS: f64 = 3.0;
/// Even the smallest phase takes as long as so many nodes.
const PHASE_NODES: f64 = 200.0;
/// About what the exits take, for each node.
const EXIT_BYTES: usize = 24;

impl Cost {
    /// `None` if the position is never solved.
    pub fn of(position: &Position) -> Option<Self> {
        let board = position.board();
        if position.rules().family != Family::Historic || board.occupied().len() > MOST_PIECES {
            return None;
        }
        let (own, largest) = nodes(board, board.occupied());
        // Its exits need slots too.
        if largest > f64::from(1 << (SLOT_BITS - 2)) {
            return None;
        }
        let captors = position.playing_count() - 1;
        let without = |square| nodes(board, board.occupied() ^ Bitboard::of(square)).0;
        let all = own + captors as f64 * board.occupied().into_iter().map(without).sum::<f64>();
        let (value, working) = bytes_per_node(position);
        let speed = if position.rules().has_dice() { 1.0 } else { DICELESS_SPEED };
        let speed = if largest > CACHED_NODES { speed / UNCACHED_SLOWNESS } else { speed };
        let bytes = largest * (working + 2 * value + EXIT_BYTES) as f64 + all * value as f64;
        Some(Self { work: (all / speed) as u64, bytes: bytes as u64 })
    }
}

/// The nodes of all phases that have just these pieces, and those of the largest.
fn nodes(board: &Board, pieces: Bitboard) -> (f64, f64) {
    let range = |kind| if kind == Kind::Boat { 8.0 } else { 64.0 };
    let mut all = 1.0;
    let mut phases = 1.0;
    let mut largest = 1.0;
    let mut is_symmetric = true;
    let mut has_moving_pawn = [false; 4];
    for (square, piece) in board.iter().filter(|&(square, _)| pieces.contains(square)) {
        let seat = piece.seat();
        let is_pawn = piece.kind() == Kind::Pawn;
        let kind = if is_pawn { Board::promotion(seat, square) } else { piece.kind() };
        let waits = is_pawn && !(board.pieces(seat, kind) & pieces).is_empty();
        let steps = if is_pawn { f64::from(7 - square.seen_from(seat).rank()) } else { 0.0 };
        let last = if waits { 1.0 } else { range(kind) };
        all *= steps + last;
        phases *= steps + 1.0;
        largest *= last;
        is_symmetric &= !waits && kind != Kind::Boat;
        has_moving_pawn[seat.index()] |= steps > 0.0;
    }
    let saved = if is_symmetric { largest * 54.0 / 64.0 } else { 0.0 };
    // A phase has a table for each seat that can be the first to move in it.
    let tables = has_moving_pawn.into_iter().filter(|&moves| moves).count().max(1);
    ((all - saved + PHASE_NODES * phases) * tables as f64, largest - saved)
}
