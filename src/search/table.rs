//! The transposition table, shared by all threads without locks.
//!
//! A slot's last word is its key XORed with the other words, so a slot that two threads wrote at
//! once matches no key.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::eval::Forecast;
use crate::game::{Move, Square, Turn, mix};

/// What an entry's score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// An entry is used only at the very depth that it was searched to, so that the table never
    /// changes a value.
    pub depth: u32,
    pub forecast: Forecast,
    /// The score of the root's seat; only `paranoid` uses it.
    pub score: f32,
    pub bound: Bound,
    /// The best turn for the last roll, which without dice is the only one.
    pub turn: Turn,
}

const WORDS: usize = 6;
/// The word that holds the score, bound, depth and age.
const SUMMARY: usize = 4;

#[derive(Default)]
#[repr(align(64))]
struct Slot {
    words: [AtomicU64; WORDS],
    check: AtomicU64,
}

#[derive(Default)]
pub struct Table {
    slots: Vec<Slot>,
    /// Counts searches, from 1. Entries of earlier ones give way first.
    age: u16,
    /// Mixed into every key. Changing it empties the table without touching it.
    epoch: u64,
}

impl Table {
    /// A table whose memory has all been touched.
    pub fn with_megabytes(megabytes: usize) -> Result<Self, TryReserveError> {
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Slot>());
        let mut slots = Vec::new();
        slots.try_reserve_exact(count)?;
        slots.resize_with(count, Slot::default);
        Ok(Self { slots, ..Self::default() })
    }

    pub fn megabytes(&self) -> usize {
        (self.slots.len() * size_of::<Slot>()) >> 20
    }

    pub fn clear(&mut self) {
        self.epoch = mix(self.epoch);
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
        if self.age == 0 {
            // Old entries would pass for new ones.
            self.slots.fill_with(Slot::default);
            self.age = 1;
        }
    }

    fn slot(&self, key: u64) -> Option<&Slot> {
        self.slots.get(((u128::from(key) * self.slots.len() as u128) >> 64) as usize)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.slot(key)?;
        let words = slot.words.each_ref().map(|word| word.load(Relaxed));
        (slot.check.load(Relaxed) == self.check(key, &words)).then(|| Entry::unpack(words))
    }

    pub fn put(&self, key: u64, entry: Entry) {
        let Some(slot) = self.slot(key) else { return };
        let (age, depth) = age_and_depth(slot);
        if age != self.age || entry.depth >= depth {
            let words = entry.pack(self.age);
            slot.words.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
            slot.check.store(self.check(key, &words), Relaxed);
        }
    }

    fn check(&self, key: u64, words: &[u64; WORDS]) -> u64 {
        words.iter().fold(key ^ self.epoch, |check, word| check.rotate_left(7) ^ word)
    }

    /// How many thousandths of the slots this search has written, from a sample.
    pub fn thousandths_full(&self) -> u32 {
        let sample = self.slots.iter().take(250);
        4 * sample.filter(|slot| age_and_depth(slot).0 == self.age).count() as u32
    }
}

fn age_and_depth(slot: &Slot) -> (u16, u32) {
    let summary = slot.words[SUMMARY].load(Relaxed);
    ((summary >> 48) as u16, (summary >> 40) as u32 & 0xff)
}

impl Entry {
    fn pack(&self, age: u16) -> [u64; WORDS] {
        let Forecast { points, wins } = self.forecast;
        let pair =
            |seat: usize| u64::from(points[seat].to_bits()) << 32 | u64::from(wins[seat].to_bits());
        let summary = u64::from(self.score.to_bits())
            | (self.bound as u64) << 32
            | u64::from(self.depth) << 40
            | u64::from(age) << 48;
        // Twelve bits for each move, which is never from a1 to a1.
        let moves = self.turn.moves().map(|made| (made.from.index() << 6 | made.to.index()) as u64);
        let turn = moves.zip([0, 12]).map(|(bits, shift)| bits << shift).sum();
        [pair(0), pair(1), pair(2), pair(3), summary, turn]
    }

    fn unpack([red, blue, yellow, green, summary, turn]: [u64; WORDS]) -> Self {
        let pairs = [red, blue, yellow, green];
        let points = pairs.map(|pair| f32::from_bits((pair >> 32) as u32));
        let wins = pairs.map(|pair| f32::from_bits(pair as u32));
        let square = |bits: u64| Square::from_index(bits as usize & 63);
        let made = |bits: u64| Move { from: square(bits >> 6), to: square(bits) };
        Self {
            depth: (summary >> 40) as u32 & 0xff,
            forecast: Forecast { points, wins },
            score: f32::from_bits(summary as u32),
            bound: match summary >> 32 & 3 {
                0 => Bound::Exact,
                1 => Bound::AtLeast,
                _ => Bound::AtMost,
            },
            turn: match turn {
                0 => Turn::PASS,
                1..4096 => Turn::single(made(turn)),
                _ => Turn::double(made(turn), made(turn >> 12)),
            },
        }
    }
}
