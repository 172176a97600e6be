//! One position of the Monte Carlo tree, packed into a slot of the table: six of its moves, and how the
//! simulations through each have fared.
//!
//! It starts with the six that look likeliest when only a few are evaluated. After some visits all moves are
//! evaluated, and the six are chosen again. From then on the slot's note tells how likely the next one is. When
//! that would be chosen, it takes the place of the worst.
//!
//! Threads update an edge without a lock. Now and then one overwrites another's simulation, which a mean
//! can bear.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use crate::game::{MOST_MOVES, Turn};
use crate::params::Params;
use crate::search::transposition::{PAYLOAD_WORDS, TableSlot, TranspositionTable};
use crate::search::tuning::{Mover, exploration};

pub const EDGES: usize = PAYLOAD_WORDS;
/// At this many visits all counts of a node are halved, so that they fit in 20 bits.
const MOST_VISITS: u32 = 1 << 19;
/// The steps of a point in a stored mean, which has 24 bits.
const MEAN_SCALE: f32 = 32768.0;
/// It fits in the twelve bits of a move, and is none: b1 to b1.
const RESIGNATION: u32 = 1 << 6 | 1;

/// The note of a node in which only the policy's favourites have been evaluated.
const FIRST_LOOK: u64 = 1;

/// A move, and the mean of its mover's scores.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// One move, as [`Turn::pack`] has it, or [`RESIGNATION`].
    turn: u32,
    visits: u32,
    /// The square root of the prior in 255ths, which tells small priors apart. Zero for no move at all.
    root: u32,
    /// Until the first visit, a guess.
    mean: f32,
}

impl Edge {
    pub fn new(turn: Turn, prior: f32, guess: f32) -> Self {
        Self {
            turn: if turn == Turn::RESIGN { RESIGNATION } else { turn.pack() },
            visits: 0,
            root: ((255.0 * prior.sqrt()) as u32).clamp(1, 255),
            mean: guess,
        }
    }

    pub fn turn(self) -> Turn {
        if self.turn == RESIGNATION { Turn::RESIGN } else { Turn::unpack(self.turn) }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let mean = ((self.mean + 256.0) * MEAN_SCALE + 0.5) as u32;
        u64::from(self.turn << 20 | self.visits) << 32
            | u64::from(self.root << 24 | mean.min(0xff_ffff))
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let (high, low) = ((word >> 32) as u32, word as u32);
        let mean = (low & 0xff_ffff) as i32 as f32 * (1.0 / MEAN_SCALE) - 256.0;
        Self { turn: high >> 20, visits: high & 0xf_ffff, root: low >> 24, mean }
    }

    /// The mean, plus the bonus for a high prior and few visits.
    #[inline(always)]
    fn puct(self, cpuct: f32) -> f32 {
        self.mean + cpuct * (self.root * self.root) as i32 as f32 / (self.visits + 1) as i32 as f32
    }
}

/// The moves of a position, and perhaps its resignation, the likeliest first.
pub type Edges = ArrayVec<Edge, { MOST_MOVES + 1 }>;

pub struct Node<'a> {
    table: &'a TranspositionTable,
    slot: &'a TableSlot,
    key: u64,
}

/// The note for a node whose next move has this rank: that move's prior and guess, below the rank.
fn note_for(edges: &[Edge], rank: usize) -> u64 {
    edges.get(rank).map_or(0, |next| (rank as u64) << 32 | next.pack() & 0xffff_ffff)
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn find(table: &'a TranspositionTable, key: u64) -> Option<Self> {
        table.find_live(key).map(|slot| Self { table, slot, key })
    }

    /// Adds a position with its moves, the likeliest first.
    pub fn insert(table: &TranspositionTable, key: u64, edges: &[Edge]) {
        let words = std::array::from_fn(|index| edges.get(index).map_or(0, |edge| edge.pack()));
        table.put_live(key, words, if edges.len() > 1 { FIRST_LOOK } else { 0 });
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Edge {
        Edge::unpack(self.slot.payload[index].load(Relaxed))
    }

    #[inline(always)]
    fn store(&self, index: usize, edge: Edge) {
        self.slot.payload[index].store(edge.pack(), Relaxed);
    }

    /// The edge to follow. `list` must give all moves, each of them evaluated, if it is asked.
    #[inline(always)]
    pub fn choose(&self, params: &Params, mover: Mover, mut list: impl FnMut(&mut Edges)) -> usize {
        let mut edges: [Edge; EDGES] = std::array::from_fn(|index| self.edge(index));
        let visits = edges.iter().map(|edge| edge.visits).sum::<u32>() + 1;
        if self.slot.note() == FIRST_LOOK && visits as f32 >= params.full_look_visits {
            edges = self.look_again(edges, &mut list);
        }
        self.table.touch(self.slot, visits.ilog2() / 2);
        let cpuct = exploration(params, mover, visits) / (255.0 * 255.0);
        let scores = edges.map(|edge| edge.puct(cpuct));
        let (mut best, mut top) = (0, scores[0]);
        for (index, &puct) in scores.iter().enumerate().skip(1) {
            (best, top) = if puct > top { (index, puct) } else { (best, top) };
        }
        let note = self.slot.note();
        if note <= FIRST_LOOK || Edge::unpack(note & 0xffff_ffff).puct(cpuct) <= top {
            return best;
        }
        let worst = (0..EDGES).min_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        let (index, rank) = (worst.unwrap_or(0), (note >> 32) as usize);
        let mut edges = Edges::new();
        list(&mut edges);
        edges.get(rank).into_iter().for_each(|&edge| self.store(index, edge));
        self.slot.set_note(note_for(&edges, rank + 1));
        index
    }

    /// Takes the likeliest moves of the full list, and keeps what is known of those that were visited.
    #[cold]
    fn look_again(&self, old: [Edge; EDGES], list: &mut impl FnMut(&mut Edges)) -> [Edge; EDGES] {
        let mut all = Edges::new();
        list(&mut all);
        for edge in &mut all {
            if let Some(known) = old.iter().find(|it| it.turn == edge.turn && it.visits > 0) {
                *edge = Edge { root: edge.root, ..*known };
            }
        }
        self.slot.set_note(note_for(&all, EDGES));
        std::array::from_fn(|index| {
            let edge = all.get(index).copied().unwrap_or(Edge::unpack(0));
            self.store(index, edge);
            edge
        })
    }

    /// Gives an edge's turn, and how many simulations follow it now, from one to `most`. Their visits are counted
    /// at once, which steers other threads elsewhere.
    #[inline(always)]
    pub fn visit(&self, params: &Params, index: usize, most: u32) -> (Turn, u32) {
        let word = self.slot.payload[index].load(Relaxed);
        let edge = Edge::unpack(word);
        let count = most.min(1 + (params.batch_share * edge.visits as f32) as u32);
        self.slot.payload[index].store(word + (u64::from(count) << 32), Relaxed);
        if edge.visits >= MOST_VISITS {
            for index in 0..EDGES {
                self.store(
                    index,
                    Edge { visits: self.edge(index).visits.div_ceil(2), ..self.edge(index) },
                );
            }
        }
        (edge.turn(), count)
    }

    /// Adds the mean score of the simulations that [`Self::visit`] began, if the position still has the slot.
    #[inline(always)]
    pub fn record(&self, params: &Params, index: usize, count: u32, score: f32) {
        let edge = self.edge(index);
        if edge.visits >= count && self.table.is_live_in(self.slot, self.key) {
            // Smaller steps would be lost in the rounding.
            let visits = edge.visits.min(1 << 11) as f32 + params.static_visits;
            let late = params.recency * count as f32;
            let mean = edge.mean + (score - edge.mean) * (count as f32 + late) / (visits + late);
            self.store(index, Edge { mean, ..edge });
        }
    }

    /// The move that was visited most; of equals, the likelier.
    pub fn favourite(&self) -> Turn {
        let most =
            (0..EDGES).map(|index| self.edge(index)).max_by_key(|edge| (edge.visits, edge.root));
        most.map_or(Turn::PASS, Edge::turn)
    }
}
