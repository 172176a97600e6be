//! Evaluations that were made lately.
//!
//! The tree search evaluates a position when it adds the parent, and asks for its policy when it adds the position
//! itself. The cache spares it the first layer the second time.

use super::layers::Pairs;
use crate::eval::Forecast;

const SLOTS: usize = 8192;

pub struct Cache {
    forecasts: Vec<(Option<u64>, Forecast)>,
    /// For each slot, those of all blocks.
    pairs: Vec<Pairs>,
    blocks: usize,
}

impl Cache {
    pub fn new(blocks: usize) -> Self {
        let pairs = vec![bytemuck::Zeroable::zeroed(); SLOTS * blocks];
        Self { forecasts: vec![Default::default(); SLOTS], pairs, blocks }
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, forecast: Forecast, pairs: &[Pairs]) {
        let slot = key as usize % SLOTS;
        self.forecasts[slot] = (Some(key), forecast);
        for (kept, pairs) in self.pairs[slot * self.blocks..][..self.blocks].iter_mut().zip(pairs) {
            *kept = *pairs;
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<(Forecast, &[Pairs])> {
        let slot = key as usize % SLOTS;
        let (stored, forecast) = self.forecasts[slot];
        (stored == Some(key)).then(|| (forecast, &self.pairs[slot * self.blocks..][..self.blocks]))
    }
}
