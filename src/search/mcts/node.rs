//! One position of the Monte Carlo tree, packed into a slot of the table: its best moves, and how
//! the simulations through each have fared.
//!
//! Threads update an edge without a lock. Now and then one overwrites another's simulation, which a mean
//! can bear.

use std::sync::atomic::Ordering::Relaxed;

use crate::game::Turn;
use crate::search::candidates::Candidate;
use crate::search::transposition::{
    PAYLOAD_WORDS, TableSlot, TranspositionTable, pack_turn, unpack_turn,
};
use crate::search::tuning::{CPUCT, PRIOR_TEMPERATURE};

pub const MOST_EDGES: usize = PAYLOAD_WORDS;

/// An edge's prior, the share of the exploring that it is due, takes this many bits of the note.
const PRIOR_BITS: usize = 6;
const FULL_PRIOR: u64 = (1 << PRIOR_BITS) - 1;
/// At this many visits all counts of a node are halved, so that they fit in 20 bits.
const MOST_VISITS: u32 = 1 << 19;

/// A move, and the mean of its mover's scores. The static score counts as the first visit.
#[derive(Clone, Copy)]
struct Edge {
    /// One move, as [`pack_turn`] has it.
    turn: u64,
    /// Zero where the position has no more moves.
    visits: u32,
    mean: f32,
}

impl Edge {
    fn pack(self) -> u64 {
        self.turn << 52 | u64::from(self.visits) << 32 | u64::from(self.mean.to_bits())
    }

    fn unpack(word: u64) -> Self {
        let visits = (word >> 32) as u32 & 0xf_ffff;
        Self { turn: word >> 52, visits, mean: f32::from_bits(word as u32) }
    }
}

pub struct Node<'a> {
    table: &'a TranspositionTable,
    slot: &'a TableSlot,
    key: u64,
}

impl<'a> Node<'a> {
    pub fn find(table: &'a TranspositionTable, key: u64) -> Option<Self> {
        table.find_live(key).map(|slot| Self { table, slot, key })
    }

    /// Adds a position with its best candidates, best first, unless a busier one has the slot.
    pub fn insert(table: &TranspositionTable, key: u64, best: &[Candidate]) {
        let odds = |one: &Candidate| ((one.score - best[0].score) / PRIOR_TEMPERATURE).exp();
        let total: f32 = best.iter().map(odds).sum();
        let (mut words, mut priors) = ([0; MOST_EDGES], 0);
        for (index, candidate) in best.iter().enumerate() {
            let turn = pack_turn(candidate.turn);
            words[index] = Edge { turn, visits: 1, mean: candidate.score }.pack();
            // The square root is kept, which tells small priors apart.
            let root = (FULL_PRIOR as f32 * (odds(candidate) / total).sqrt()).ceil();
            priors |= (root as u64).min(FULL_PRIOR) << (PRIOR_BITS * index);
        }
        table.put_live(key, words, priors);
    }

    fn edges(&self) -> [Edge; MOST_EDGES] {
        self.slot.payload.each_ref().map(|word| Edge::unpack(word.load(Relaxed)))
    }

    fn store(&self, index: usize, edge: Edge) {
        self.slot.payload[index].store(edge.pack(), Relaxed);
    }

    /// Picks the edge to follow. Its visit counts at once, which steers other threads elsewhere.
    pub fn choose(&self) -> (usize, Turn) {
        let (edges, priors) = (self.edges(), self.slot.note());
        let simulations = edges.iter().map(|edge| edge.visits.saturating_sub(1)).sum::<u32>() + 1;
        let urge = CPUCT * (simulations as f32).sqrt() / (FULL_PRIOR * FULL_PRIOR) as f32;
        let (mut best, mut top) = (0, f32::MIN);
        for (index, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.visits > 0) {
            let root = priors >> (PRIOR_BITS * index) & FULL_PRIOR;
            let appeal = edge.mean + urge * (root * root) as f32 / edge.visits as f32;
            if appeal > top {
                (best, top) = (index, appeal);
            }
        }
        let chosen = edges[best];
        self.store(best, Edge { visits: chosen.visits + 1, ..chosen });
        if chosen.visits >= MOST_VISITS {
            for (index, edge) in edges.into_iter().enumerate() {
                self.store(index, Edge { visits: edge.visits.div_ceil(2), ..edge });
            }
        }
        self.table.touch(self.slot, simulations.ilog2() / 2);
        (best, unpack_turn(chosen.turn))
    }

    /// Adds the score of a simulation that [`Self::choose`] began, if the position still has the slot.
    pub fn record(&self, index: usize, score: f32) {
        let edge = Edge::unpack(self.slot.payload[index].load(Relaxed));
        if edge.visits > 0 && self.table.find_live(self.key).is_some() {
            let mean = edge.mean + (score - edge.mean) / edge.visits as f32;
            self.store(index, Edge { mean, ..edge });
        }
    }

    /// The move that was visited most; of equals, the one with the better static score.
    pub fn favourite(&self) -> Turn {
        let most = self.edges().into_iter().rev().max_by_key(|edge| edge.visits);
        unpack_turn(most.map_or(0, |edge| edge.turn))
    }
}
