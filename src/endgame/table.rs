//! The values of a phase at one count of quiet turns.

use std::array::from_fn;
use std::sync::Arc;

use super::layout::Layout;
use super::phase::{Address, Seating};
use super::value::{Prospect, Value};
use crate::eval::Forecast;

/// How a game ends with perfect play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    pub forecast: Forecast,
    /// Without dice: the turns until the last points are scored.
    pub turns: u16,
    /// If not, a win in `modern` is sure or all but sure, and the points are a guess.
    pub is_exact: bool,
}

impl Solution {
    /// That of a result which is there already.
    pub fn decided(forecast: Forecast) -> Self {
        Self { forecast, turns: 0, is_exact: true }
    }
}

/// A [`Layer`] of any kind of value.
pub trait Table: Send + Sync {
    fn layout(&self) -> &Layout;
    fn prospect(&self, node: usize, seating: &Seating) -> Prospect;
    fn bytes(&self) -> usize;

    fn solution(&self, Address { seating, squares, .. }: &Address) -> Solution {
        let Prospect { gains, wins, turns } = self.prospect(self.layout().node(squares), seating);
        let points = from_fn(|seat| f32::from(seating.points[seat]) + gains[seat]);
        Solution {
            forecast: Forecast { points, wins, ..Forecast::default() },
            turns,
            is_exact: true,
        }
    }
}

pub struct Layer<V> {
    pub layout: Arc<Layout>,
    /// By node.
    pub values: Vec<V>,
}

/// About what a layout and a place in a map take.
const OVERHEAD_BYTES: usize = 2048;

impl<V: Value> Table for Layer<V> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn prospect(&self, node: usize, seating: &Seating) -> Prospect {
        self.values[node].prospect(seating)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + OVERHEAD_BYTES
    }
}
