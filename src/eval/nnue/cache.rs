//! The latest evaluations of a tree search.
//!
//! It evaluates a position when its parent joins the tree, and asks for its policy when it joins itself. By then
//! no accumulator is near, so the pairs are kept. About a sixth of the positions that it evaluates are ones that
//! it has met before.

use super::layers::Pairs;
use super::shape::PAIRS;
use crate::eval::Forecast;

/// About two megabytes for a network of two blocks.
const SLOTS: usize = 8192;

/// Each list goes by slot. The keys are apart, so that they stay in the processor's cache.
pub struct Cache {
    keys: Vec<u64>,
    forecasts: Vec<Forecast>,
    /// Those of so many `blocks`.
    pairs: Vec<Pairs>,
    blocks: usize,
}

impl Cache {
    pub fn new(blocks: usize) -> Self {
        // An empty slot has a key that belongs in another.
        let keys = (1..=SLOTS as u64).collect();
        Self {
            keys,
            forecasts: vec![Forecast::default(); SLOTS],
            pairs: vec![[0; PAIRS]; SLOTS * blocks],
            blocks,
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Forecast> {
        let slot = key as usize % SLOTS;
        (self.keys[slot] == key).then(|| self.forecasts[slot])
    }

    /// Those of a position that is known.
    #[inline(always)]
    pub fn pairs(&self, key: u64) -> &[Pairs] {
        &self.pairs[key as usize % SLOTS * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64, forecast: Forecast, pairs: &[Pairs]) {
        let slot = key as usize % SLOTS;
        self.keys[slot] = key;
        self.forecasts[slot] = forecast;
        for (kept, pairs) in self.pairs[slot * self.blocks..][..self.blocks].iter_mut().zip(pairs) {
            *kept = *pairs;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_known_until_another_takes_its_slot() {
        let mut cache = Cache::new(2);
        let forecast = |points| Forecast { points: [points; 4], ..Forecast::default() };
        let pairs = [1, 2, 3, 4].map(|pair| [pair; PAIRS]);
        let rival = 7 + SLOTS as u64;
        cache.insert(7, forecast(1.0), &pairs);
        cache.insert(8, forecast(2.0), &pairs[2..]);
        assert_eq!((cache.get(7), cache.pairs(7)), (Some(forecast(1.0)), &pairs[..2]));
        assert_eq!([cache.get(0), cache.get(rival)], [None, None]);
        cache.insert(rival, forecast(3.0), &pairs);
        assert_eq!([cache.get(7), cache.get(8)], [None, Some(forecast(2.0))]);
        assert_eq!(cache.pairs(8), &pairs[2..]);
    }
}
