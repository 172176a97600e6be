//! The transposition table, shared by all threads without locks.
//!
//! A slot holds either fixed words, such as an [`Entry`], or live ones. Fixed words are written once, and the slot's check is
//! its key XORed with the other words, so a slot that two threads wrote at once matches no key. Live
//! words change in place, so their check is the key alone, and their reader must bear a mix-up.
//!
//! Fixed words only save work, so they have one slot and may be refused. Live words are a node of the tree, and a
//! line cannot grow past a node that is refused. So they always get one of the slots of their bucket.

use std::collections::TryReserveError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::cast;

use crate::eval::{Forecast, PLACE_STEPS};
use crate::game::{Turn, mix};

/// What an entry's score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// Below 64. An entry is used only at the very depth that it was searched to, so that the table never
    /// changes a value.
    pub depth: u32,
    pub forecast: Forecast,
    /// The score of the root's seat; only `paranoid` uses it.
    pub score: f32,
    pub bound: Bound,
    /// The best turn for the last roll, which without dice is the only one.
    pub turn: Turn,
}

pub const PAYLOAD_WORDS: usize = 6;
const NOTE_BITS: u32 = 40;
const BUCKET_SLOTS: usize = 4;

#[derive(Default)]
#[repr(align(64))]
pub struct TableSlot {
    pub payload: [AtomicU64; PAYLOAD_WORDS],
    /// From the top: 16 bits of age, 8 of worth, and a note of the owner's.
    summary: AtomicU64,
    check: AtomicU64,
}

impl TableSlot {
    pub fn note(&self) -> u64 {
        self.summary.load(Relaxed) & ((1 << NOTE_BITS) - 1)
    }

    pub fn set_note(&self, note: u64) {
        self.summary.store(self.summary.load(Relaxed) >> NOTE_BITS << NOTE_BITS | note, Relaxed);
    }

    fn write(&self, words: [u64; PAYLOAD_WORDS], summary: u64, check: u64) {
        self.payload.iter().zip(words).for_each(|(old, word)| old.store(word, Relaxed));
        self.summary.store(summary, Relaxed);
        self.check.store(check, Relaxed);
    }

    fn age_and_worth(&self) -> (u16, u32) {
        let top = self.summary.load(Relaxed) >> NOTE_BITS;
        ((top >> 8) as u16, top as u32 & 0xff)
    }
}

#[derive(Default)]
pub struct TranspositionTable {
    slots: Vec<TableSlot>,
    /// Counts searches, from 1. Entries of earlier ones give way first.
    age: u16,
    /// The age at which the table was last emptied.
    cleared: u16,
    /// Mixed into every key. Changing it empties the table without touching it.
    epoch: u64,
}

impl TranspositionTable {
    /// A table whose memory has all been touched.
    pub fn with_megabytes(megabytes: usize) -> Result<Self, TryReserveError> {
        let count = megabytes.saturating_mul((1 << 20) / size_of::<TableSlot>());
        let mut slots = Vec::new();
        slots.try_reserve_exact(count)?;
        slots.resize_with(count, TableSlot::default);
        Ok(Self { slots, ..Self::default() })
    }

    pub fn megabytes(&self) -> usize {
        (self.slots.len() * size_of::<TableSlot>()) >> 20
    }

    pub fn clear(&mut self) {
        self.epoch = mix(self.epoch);
        self.cleared = self.age;
        // Else the count would run out within the next game, which would then depend on those before it.
        if self.age > u16::MAX / 2 {
            self.wipe();
        }
    }

    /// Starts the count of searches again. Old entries must go, or they would pass for new ones.
    fn wipe(&mut self) {
        self.slots.fill_with(TableSlot::default);
        self.age = 0;
        self.cleared = 0;
    }

    pub fn begin_search(&mut self) {
        if self.age == u16::MAX {
            self.wipe();
        }
        self.age += 1;
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    fn slot(&self, key: u64) -> Option<&TableSlot> {
        self.slots.get(self.index(key))
    }

    fn bucket(&self, key: u64) -> Option<&[TableSlot; BUCKET_SLOTS]> {
        self.slots.as_chunks().0.get(self.index(key) / BUCKET_SLOTS)
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.get_words(key).map(Entry::unpack)
    }

    pub fn put(&self, key: u64, entry: Entry) {
        self.put_words(key, entry.pack(), entry.depth);
    }

    pub fn get_words(&self, key: u64) -> Option<[u64; PAYLOAD_WORDS]> {
        let slot = self.slot(key)?;
        let words = slot.payload.each_ref().map(|word| word.load(Relaxed));
        (slot.check.load(Relaxed) == self.check(key, &words)).then_some(words)
    }

    /// Within this search, the words give way only to others of this worth or more.
    pub fn put_words(&self, key: u64, words: [u64; PAYLOAD_WORDS], worth: u32) {
        let Some(slot) = self.slot(key) else { return };
        let (old_age, old_worth) = slot.age_and_worth();
        if old_age != self.age || worth >= old_worth {
            slot.write(words, self.summary(worth, 0), self.check(key, &words));
        }
    }

    #[inline(always)]
    pub fn find_live(&self, key: u64) -> Option<&TableSlot> {
        self.bucket(key)?.iter().find(|slot| self.is_live_in(slot, key))
    }

    #[inline(always)]
    pub fn is_live_in(&self, slot: &TableSlot, key: u64) -> bool {
        slot.check.load(Relaxed) == self.check(key, &[])
    }

    /// Unless the key has live words, these take the place of the bucket's oldest, and of those the least worth.
    /// They are worth nothing until they are [touched](Self::touch).
    pub fn put_live(&self, key: u64, words: [u64; PAYLOAD_WORDS], note: u64) {
        let Some(bucket) = self.bucket(key).filter(|_| self.find_live(key).is_none()) else {
            return;
        };
        // What was there before the table was emptied must not decide, or a game would depend on those before it.
        let claim =
            |slot: &&TableSlot| Some(slot.age_and_worth()).filter(|&(age, _)| age > self.cleared);
        if let Some(slot) = bucket.iter().min_by_key(claim) {
            slot.write(words, self.summary(0, note), self.check(key, &[]));
        }
    }

    pub fn remove_live(&self, key: u64) {
        // Two threads may each have put them in a slot.
        for slot in self.bucket(key).into_iter().flatten().filter(|slot| self.is_live_in(slot, key))
        {
            slot.write([0; PAYLOAD_WORDS], 0, 0);
        }
    }

    /// Marks a slot as in use by this search, and gives it a worth.
    pub fn touch(&self, slot: &TableSlot, worth: u32) {
        if slot.age_and_worth() != (self.age, worth) {
            slot.summary.store(self.summary(worth, slot.note()), Relaxed);
        }
    }

    fn summary(&self, worth: u32, note: u64) -> u64 {
        (u64::from(self.age) << 8 | u64::from(worth)) << NOTE_BITS | note
    }

    fn check(&self, key: u64, words: &[u64]) -> u64 {
        words.iter().fold(key ^ self.epoch, |check, word| check.rotate_left(7) ^ word)
    }

    /// How many thousandths of the slots this search has used, from a sample.
    pub fn thousandths_full(&self) -> u32 {
        let sample = self.slots.iter().take(250);
        4 * sample.filter(|slot| slot.age_and_worth().0 == self.age).count() as u32
    }
}

impl Entry {
    pub fn pack(&self) -> [u64; PAYLOAD_WORDS] {
        let Forecast { points, wins, places } = self.forecast;
        let pair =
            |seat: usize| u64::from(points[seat].to_bits()) << 32 | u64::from(wins[seat].to_bits());
        let rest = self.turn.pack() << 8 | self.depth << 2 | self.bound as u32;
        let places = cast(places.map(|place| (place * PLACE_STEPS) as u16));
        [
            pair(0),
            pair(1),
            pair(2),
            pair(3),
            places,
            u64::from(rest) << 32 | u64::from(self.score.to_bits()),
        ]
    }

    fn unpack([red, blue, yellow, green, places, last]: [u64; PAYLOAD_WORDS]) -> Self {
        let (pairs, rest) = ([red, blue, yellow, green], (last >> 32) as u32);
        let points = pairs.map(|pair| f32::from_bits((pair >> 32) as u32));
        let wins = pairs.map(|pair| f32::from_bits(pair as u32));
        let places = cast::<_, [u16; 4]>(places).map(|steps| f32::from(steps) / PLACE_STEPS);
        Self {
            depth: rest >> 2 & 63,
            forecast: Forecast { points, wins, places },
            score: f32::from_bits(last as u32),
            bound: match rest & 3 {
                0 => Bound::Exact,
                1 => Bound::AtLeast,
                _ => Bound::AtMost,
            },
            turn: Turn::unpack(rest >> 8),
        }
    }
}
