//! The latest evaluations of a tree search.
//!
//! It evaluates a position when its parent joins the tree, and asks for its policy when it joins itself. By then
//! no accumulator is near, so the pairs are kept.

use super::layers::Pairs;
use super::shape::PAIRS;
use crate::eval::Forecast;

/// About a megabyte for a network of two blocks.
const SLOTS: usize = 4096;

pub struct Cache {
    /// For each slot, the key of a position and its forecast.
    forecasts: Vec<Option<(u64, Forecast)>>,
    /// For each slot, those of so many `blocks`.
    pairs: Vec<Pairs>,
    blocks: usize,
}

impl Cache {
    pub fn new(blocks: usize) -> Self {
        Self { forecasts: vec![None; SLOTS], pairs: vec![[0; PAIRS]; SLOTS * blocks], blocks }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<(Forecast, &[Pairs])> {
        let slot = key as usize % SLOTS;
        let (_, forecast) = self.forecasts[slot].filter(|&(known, _)| known == key)?;
        Some((forecast, &self.pairs[slot * self.blocks..][..self.blocks]))
    }

    #[inline(always)]
    pub fn insert(&mut self, key: u64, forecast: Forecast, pairs: &[Pairs]) {
        let slot = key as usize % SLOTS;
        self.forecasts[slot] = Some((key, forecast));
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
        assert_eq!(cache.get(7), Some((forecast(1.0), &pairs[..2])));
        assert_eq!([cache.get(0), cache.get(rival)], [None, None]);
        cache.insert(rival, forecast(3.0), &pairs);
        assert_eq!([cache.get(7), cache.get(8)], [None, Some((forecast(2.0), &pairs[2..]))]);
    }
}
