//! The owner of what outlives one search: the table, the threads and their evaluators.

use std::sync::Mutex;
use std::time::Instant;

use rayon_core::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::control::{Control, Listener, StopSignal};
use super::root::Root;
use super::survey::Surveyor;
use super::table::Table;
use super::tree::{Desk, Tree};
use super::{Limits, Outcome, Settings, memory, skill};
use crate::game::{Cup, Position, Roll};

pub const MAX_THREADS: usize = 256;

/// The stream of a seed that weakened play draws from; dice use the low ones.
const WHIM_STREAM: u64 = u64::MAX;

#[derive(Debug, thiserror::Error)]
pub enum ResourceError {
    #[error("{0} MB of memory cannot be had")]
    Memory(usize),
    #[error("{0} threads cannot be started: {1}")]
    Threads(usize, ThreadPoolBuildError),
}

pub struct Searcher {
    table: Table,
    /// `None` searches on the caller's thread.
    pool: Option<ThreadPool>,
    desks: Vec<Desk>,
    /// The name of the evaluation that the desks and the table are for.
    judge: String,
    whims: Cup,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// One thread, and no table yet.
    pub fn new() -> Self {
        let (table, whims) = (Table::default(), Cup::from_entropy());
        Self { table, pool: None, desks: Vec::new(), judge: String::new(), whims }
    }

    /// Makes a new table and touches all of it. A failure keeps one of the old size.
    pub fn resize_table(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        let old = self.table.megabytes();
        if !memory::can_spare(megabytes.saturating_sub(old)) {
            return Err(ResourceError::Memory(megabytes));
        }
        // The old table goes first, so that the two never take memory at once.
        self.table = Table::default();
        match Table::with_megabytes(megabytes) {
            Ok(table) => self.table = table,
            Err(_) => {
                self.table = Table::with_megabytes(old).unwrap_or_default();
                return Err(ResourceError::Memory(megabytes));
            }
        }
        Ok(())
    }

    /// Starts the threads, from 1 to [`MAX_THREADS`]. A failure keeps the old ones.
    pub fn set_threads(&mut self, count: usize) -> Result<(), ResourceError> {
        let count = count.min(MAX_THREADS);
        // A thread that waits for another searches on top of its own stack meanwhile.
        let builder = ThreadPoolBuilder::new().num_threads(count).stack_size(16 << 20);
        let pool = (count > 1).then(|| builder.build()).transpose();
        self.pool = pool.map_err(|cause| ResourceError::Threads(count, cause))?;
        self.desks.clear();
        Ok(())
    }

    /// Forgets all earlier searches. It takes no time.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Restarts the stream that weakened play draws from; 0 takes entropy from the system.
    pub fn seed(&mut self, seed: u64) {
        self.whims = if seed == 0 { Cup::from_entropy() } else { Cup::seeded(seed, WHIM_STREAM) };
    }

    /// Finds the best turn; `None` for a finished game.
    ///
    /// It returns when a limit is met, `stop` says so, or nothing is left to search. Depth 1 is
    /// always finished and reported.
    pub fn search(
        &mut self,
        position: &Position,
        roll: Roll,
        settings: &Settings,
        limits: &Limits,
        stop: StopSignal<'_>,
        progress: Listener<'_>,
    ) -> Option<Outcome> {
        if position.is_over() {
            return None;
        }
        let started = limits.started.unwrap_or_else(Instant::now);
        self.prepare(settings);
        let budget = limits.budget(position);
        let control =
            Control::new(started, (budget.hard, limits.nodes.unwrap_or(u64::MAX)), stop, progress);
        let tree = Tree::new(settings, position, &self.table, &self.desks, control);
        let mut search = || {
            let mut root = Root::new(&tree, position, roll, &limits.turns);
            let report = root.deepen(limits, budget);
            Outcome {
                best: skill::pick(settings.skill, position, root.best_turns(), &mut self.whims),
                report,
            }
        };
        Some(match &self.pool {
            Some(pool) => pool.install(search),
            None => search(),
        })
    }

    fn prepare(&mut self, settings: &Settings) {
        let judge = settings.evaluation.name();
        if judge != self.judge {
            self.judge = judge;
            self.table.clear();
            self.desks.clear();
        }
        let threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let desk = || Desk(Mutex::new(Surveyor::new(settings.evaluation.evaluator())));
        self.desks.resize_with(threads, desk);
        for Desk(surveyor) in &mut self.desks {
            // A search that was cut off leaves its line behind.
            surveyor.get_mut().into_iter().for_each(Surveyor::reset);
        }
        self.table.begin_search();
    }
}
