//! The owner of what outlives one search: the table, the threads and their evaluators.

use super::candidates::Candidates;
use super::context::Context;
use super::control::{Control, Monitor};
use super::root::Root;
use super::transposition::TranspositionTable;
use super::tuning::FORCED_DEPTH;
use super::{Limits, MAX_DEPTH, SearchResult, Settings, deepening, mcts, rollouts, skill};
use crate::game::{Position, Rng, Roll, Turn};
use crate::parallel::{PerThread, Pool};
use crate::profile::Algorithm;

pub const MAX_THREADS: usize = 256;

/// The stream of a seed that weakened play draws from; dice use the low ones.
const SKILL_STREAM: u64 = u64::MAX;

#[derive(Debug, thiserror::Error)]
#[error("{0} MB of memory cannot be had")]
pub struct NoMemory(pub usize);

pub struct Searcher {
    table: TranspositionTable,
    pool: Pool,
    /// With the name of the evaluation that they and the table are for.
    candidates: Option<(String, PerThread<Candidates>)>,
    rng: Rng,
}

impl Searcher {
    /// One thread, and no table yet.
    pub fn new() -> Self {
        let (table, rng) = (TranspositionTable::default(), Rng::seeded(0, SKILL_STREAM));
        Self { table, pool: Pool::default(), candidates: None, rng }
    }

    pub fn table_megabytes(&self) -> usize {
        self.table.megabytes()
    }

    /// Makes a new table and touches all of it. A failure keeps one of the old size.
    pub fn resize_table(&mut self, megabytes: usize) -> Result<(), NoMemory> {
        // The old table goes first, so that the two never take memory at once.
        let old = std::mem::take(&mut self.table).megabytes();
        self.table = TranspositionTable::with_megabytes(megabytes).map_err(|_| {
            self.table = TranspositionTable::with_megabytes(old).unwrap_or_default();
            NoMemory(megabytes)
        })?;
        Ok(())
    }

    pub fn set_pool(&mut self, pool: Pool) {
        (self.pool, self.candidates) = (pool, None);
    }

    /// Forgets all earlier searches. It takes no time.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Restarts the stream that weakened play draws from.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Rng::seeded(seed, SKILL_STREAM);
    }

    /// Finds the best turn; `None` for a finished game.
    ///
    /// It returns when a limit is met, the monitor says so, or nothing is left to search. Depth 1
    /// is always finished and reported.
    pub fn search(
        &mut self,
        position: &Position,
        roll: Roll,
        settings: &Settings,
        limits: &Limits,
        monitor: Monitor<'_>,
    ) -> Option<SearchResult> {
        if position.is_over() {
            return None;
        }
        let Self { table, pool, candidates, rng } = self;
        let judge = settings.evaluation.name(position.variant());
        candidates.take_if(|(old, _)| *old != judge);
        let (_, candidates) = candidates.get_or_insert_with(|| {
            table.clear();
            (judge, PerThread::new(pool, || Candidates::new(settings.evaluation.evaluator())))
        });
        // A search that was cut off leaves its line behind.
        candidates.iter().for_each(|mut list| list.reset());
        table.begin_search();
        let budget = limits.budget(position);
        let control = Control::new(monitor, budget.hard, limits.nodes.unwrap_or(u64::MAX));
        let context =
            Context::new(settings, (position, &limits.history), table, (pool, candidates), control);
        Some(pool.install(|| {
            let mut root = Root::new(&context, position, roll, &limits.turns);
            let unasked = match root.is_forced {
                _ if root.turns[0].turn == Turn::RESIGN && settings.multi_pv <= 1 => 1,
                true if limits.clock.is_some() => 1,
                true => FORCED_DEPTH,
                false => MAX_DEPTH,
            };
            let allowed = skill::deepest(settings.skill, context.profile);
            let search = match context.algorithm {
                Algorithm::Rollouts => rollouts::search,
                Algorithm::Mcts => mcts::search,
                Algorithm::MaxN | Algorithm::Paranoid => deepening::search,
            };
            search(&mut root, limits.depth.unwrap_or(unasked).min(allowed), budget);
            SearchResult {
                best: skill::pick(settings.skill, position, &root.turns, rng),
                scores: root.turns.iter().map(|turn| (turn.turn, turn.score)).collect(),
                report: root.report,
            }
        }))
    }
}
