//! One position of the Monte Carlo tree, packed into a slot of the table: its best moves, and how
//! the walks through each have fared.
//!
//! Threads update a branch without a lock. Now and then one overwrites another's walk, which a mean
//! can bear.

use std::sync::atomic::Ordering::Relaxed;

use super::survey::Candidate;
use super::table::{PAYLOAD_WORDS, Slot, Table, pack_turn, unpack_turn};
use super::tuning::{CURIOSITY, PRIOR_TEMPERATURE};
use crate::game::Turn;

pub const MOST_BRANCHES: usize = PAYLOAD_WORDS;

/// A branch's prior, the share of the exploring that it is due, takes this many bits of the note.
const PRIOR_BITS: usize = 6;
const FULL_PRIOR: u64 = (1 << PRIOR_BITS) - 1;
/// At this many visits all counts of a fork are halved, so that they fit in 20 bits.
const MOST_VISITS: u32 = 1 << 19;

/// A move, and the mean of its mover's scores. The static score counts as the first visit.
#[derive(Clone, Copy)]
struct Branch {
    /// One move, as [`pack_turn`] has it.
    turn: u64,
    /// Zero where the position has no more moves.
    visits: u32,
    mean: f32,
}

impl Branch {
    fn pack(self) -> u64 {
        self.turn << 52 | u64::from(self.visits) << 32 | u64::from(self.mean.to_bits())
    }

    fn unpack(word: u64) -> Self {
        let visits = (word >> 32) as u32 & 0xf_ffff;
        Self { turn: word >> 52, visits, mean: f32::from_bits(word as u32) }
    }
}

pub struct Fork<'a> {
    table: &'a Table,
    slot: &'a Slot,
    key: u64,
}

impl<'a> Fork<'a> {
    pub fn find(table: &'a Table, key: u64) -> Option<Self> {
        table.find_live(key).map(|slot| Self { table, slot, key })
    }

    /// Adds a position with its best candidates, best first, unless a busier one has the slot.
    pub fn plant(table: &Table, key: u64, best: &[Candidate]) {
        let odds = |one: &Candidate| ((one.score - best[0].score) / PRIOR_TEMPERATURE).exp();
        let total: f32 = best.iter().map(odds).sum();
        let (mut words, mut priors) = ([0; MOST_BRANCHES], 0);
        for (index, candidate) in best.iter().enumerate() {
            let turn = pack_turn(candidate.turn);
            words[index] = Branch { turn, visits: 1, mean: candidate.score }.pack();
            // The square root is kept, which tells small priors apart.
            let root = (FULL_PRIOR as f32 * (odds(candidate) / total).sqrt()).ceil();
            priors |= (root as u64).min(FULL_PRIOR) << (PRIOR_BITS * index);
        }
        table.put_live(key, words, priors);
    }

    fn branches(&self) -> [Branch; MOST_BRANCHES] {
        self.slot.payload.each_ref().map(|word| Branch::unpack(word.load(Relaxed)))
    }

    fn store(&self, index: usize, branch: Branch) {
        self.slot.payload[index].store(branch.pack(), Relaxed);
    }

    /// Picks the branch to walk. Its visit counts at once, which steers other threads elsewhere.
    pub fn choose(&self) -> (usize, Turn) {
        let (branches, priors) = (self.branches(), self.slot.note());
        let walks = branches.iter().map(|branch| branch.visits.saturating_sub(1)).sum::<u32>() + 1;
        let urge = CURIOSITY * (walks as f32).sqrt() / (FULL_PRIOR * FULL_PRIOR) as f32;
        let (mut best, mut top) = (0, f32::MIN);
        for (index, branch) in branches.iter().enumerate().filter(|(_, branch)| branch.visits > 0) {
            let root = priors >> (PRIOR_BITS * index) & FULL_PRIOR;
            let appeal = branch.mean + urge * (root * root) as f32 / branch.visits as f32;
            if appeal > top {
                (best, top) = (index, appeal);
            }
        }
        let chosen = branches[best];
        self.store(best, Branch { visits: chosen.visits + 1, ..chosen });
        if chosen.visits >= MOST_VISITS {
            for (index, branch) in branches.into_iter().enumerate() {
                self.store(index, Branch { visits: branch.visits.div_ceil(2), ..branch });
            }
        }
        self.table.touch(self.slot, walks.ilog2() / 2);
        (best, unpack_turn(chosen.turn))
    }

    /// Adds the score of a walk that [`Self::choose`] began, if the position still has the slot.
    pub fn record(&self, index: usize, score: f32) {
        let branch = Branch::unpack(self.slot.payload[index].load(Relaxed));
        if branch.visits > 0 && self.table.find_live(self.key).is_some() {
            let mean = branch.mean + (score - branch.mean) / branch.visits as f32;
            self.store(index, Branch { mean, ..branch });
        }
    }

    /// The move that was walked most; of equals, the one with the better static score.
    pub fn favourite(&self) -> Turn {
        let most = self.branches().into_iter().rev().max_by_key(|branch| branch.visits);
        unpack_turn(most.map_or(0, |branch| branch.turn))
    }
}
