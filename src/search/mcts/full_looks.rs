//! The latest full looks of one thread. A node holds only six moves, and asks for the whole list again whenever
//! it takes another.

use std::collections::HashMap;
use std::ops::Range;

use super::node::{Edge, Edges};

/// When either is reached, all are forgotten.
const MOST_POSITIONS: usize = 3500;
const MOST_EDGES: usize = 1 << 16;

pub struct FullLooks {
    /// By the key of a position.
    ranges: HashMap<u64, Range<usize>>,
    edges: Vec<Edge>,
}

impl FullLooks {
    pub fn new() -> Self {
        Self {
            ranges: HashMap::with_capacity(MOST_POSITIONS),
            edges: Vec::with_capacity(MOST_EDGES),
        }
    }

    pub fn clear(&mut self) {
        self.ranges.clear();
        self.edges.clear();
    }

    pub fn get(&self, key: u64) -> Option<&[Edge]> {
        Some(&self.edges[self.ranges.get(&key)?.clone()])
    }

    pub fn insert(&mut self, key: u64, edges: &Edges) {
        if self.ranges.len() == MOST_POSITIONS || self.edges.len() + edges.len() > MOST_EDGES {
            self.clear();
        }
        self.ranges.insert(key, self.edges.len()..self.edges.len() + edges.len());
        self.edges.extend_from_slice(edges);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Roll, Variant};

    #[test]
    fn the_latest_look_is_known_and_the_memory_never_grows() {
        let turns = Position::start(Variant::Modern).legal_turns(Roll::FREE);
        // Short lists reach the limit of positions first, and long ones that of edges.
        for length in [1, 40] {
            let mut looks = FullLooks::new();
            let room = (looks.ranges.capacity(), looks.edges.capacity());
            for key in 0..2 * MOST_POSITIONS {
                let listed = turns.iter().copied().cycle().skip(key % turns.len()).take(length);
                let edges = Edges::from_iter(listed.clone().map(|turn| Edge::new(turn, 0.5, 0.0)));
                assert!(looks.get(key as u64).is_none());
                looks.insert(key as u64, &edges);
                assert!(looks.get(key as u64).unwrap().iter().map(|edge| edge.turn()).eq(listed));
            }
            assert!(looks.get(0).is_none());
            assert_eq!((looks.ranges.capacity(), looks.edges.capacity()), room);
        }
    }
}
