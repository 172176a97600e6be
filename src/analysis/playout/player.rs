//! The moves of playouts without dice.
//!
//! Each move is the best of a search whose length is drawn by lot. So the playouts differ just where the engine is
//! unsure, and a rollout's interval covers that doubt. An error near the start would be made in most playouts, and
//! move their mean; later ones differ, and mostly cancel. So the first moves get the longest searches.

use crate::eval::Model;
use crate::game::{History, Position, Rng, Roll, Turn};
use crate::search::{Limits, Monitor, Searcher, Settings, Stop};

/// The least nodes of a search in each of the first rounds of four moves, and in all later ones. The most are twice that.
const FIRST_NODES: [usize; 8] = [8000, 8000, 6000, 6000, 4000, 4000, 3000, 3000];
const LATER_NODES: usize = 2000;
const TABLE_MEGABYTES: usize = 1;

pub struct Player {
    searcher: Searcher,
    settings: Settings,
}

impl Player {
    pub fn new(model: &Model) -> Self {
        // The playout asks the solver itself, where that is cheap.
        let settings = Settings::new(Model { solver_megabytes: 0, ..model.clone() });
        Self { searcher: Searcher::with_table(TABLE_MEGABYTES), settings }
    }

    /// The move that follows `ply` others of a playout. The tree is kept from one to the next, but not from an
    /// earlier playout. `None` in a finished game, or if `stop` says so.
    pub fn choose(
        &mut self,
        (position, history): (&Position, &History),
        ply: u32,
        rng: &mut Rng,
        stop: Stop<'_>,
    ) -> Option<Turn> {
        if ply == 0 {
            self.searcher.clear();
        }
        let least = *FIRST_NODES.get(ply as usize / 4).unwrap_or(&LATER_NODES);
        let nodes = Some((least + rng.below(least)) as u64);
        let limits = Limits { nodes, history: history.clone(), ..Limits::default() };
        let monitor = Monitor::until(stop);
        let found = self.searcher.search(position, Roll::FREE, &self.settings, &limits, monitor)?;
        (!stop()).then_some(found.best)
    }
}
