//! The owner of what outlives one search: the table, the solved endings, the threads and their evaluators.

use super::candidates::Candidates;
use super::context::Context;
use super::control::{Control, Monitor};
use super::endings::Endings;
use super::root::Root;
use super::transposition::TranspositionTable;
use super::{
    Limits, MAX_DEPTH, Progress, SearchResult, Settings, deepening, mcts, rollouts, skill,
};
use crate::endgame::Solver;
use crate::eval::Model;
use crate::game::{Position, Rng, Roll};
use crate::parallel::{PerThread, Pool};
use crate::params::Algorithm;

pub const MAX_THREADS: usize = 256;

/// The stream of a seed that weakened play draws from; dice use the low ones.
const SKILL_STREAM: u64 = u64::MAX;

#[derive(Debug, thiserror::Error)]
#[error("{0} MB of memory cannot be had")]
pub struct NoMemory(pub usize);

pub struct Searcher {
    table: TranspositionTable,
    solver: Solver,
    pool: Pool,
    /// With the model that they and the table are for.
    candidates: Option<(Model, PerThread<Candidates>)>,
    rng: Rng,
}

impl Searcher {
    /// One thread, and no table yet.
    pub fn new() -> Self {
        let (table, rng) = (TranspositionTable::default(), Rng::seeded(0, SKILL_STREAM));
        Self { table, solver: Solver::default(), pool: Pool::default(), candidates: None, rng }
    }

    /// One thread, and a table if the memory can be had.
    pub fn with_table(megabytes: usize) -> Self {
        let mut searcher = Self::new();
        if let Err(error) = searcher.resize_table(megabytes) {
            log::warn!("searching without a table: {error}");
        }
        searcher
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

    /// Forgets all earlier searches, which seldom takes any time. Solved endings stay, since they are always true.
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
        let model = &settings.model;
        if self.solver.megabytes() != model.solver_megabytes {
            self.solver = Solver::new(model.solver_megabytes);
        }
        let budget = limits.budget(position);
        let fallback =
            Endings { solver: &mut self.solver, settings, limits, budget }.fallback(position);
        let stop = &|| (monitor.stop)() || (monitor.elapsed)() >= budget.share / 4;
        let fallback = fallback.and_then(|limits| {
            self.search(position, roll, settings, &limits, Monitor { stop, ..monitor })
        });

        let Self { table, solver, pool, candidates, rng } = self;
        candidates.take_if(|(old, _)| !old.is_same(model));
        let (_, candidates) = candidates.get_or_insert_with(|| {
            table.clear();
            (model.clone(), PerThread::new(pool, || Candidates::new(model.evaluator())))
        });
        let control = &Control::new(monitor, budget.hard, limits.nodes.unwrap_or(u64::MAX));
        let mut endings = Endings { solver, settings, limits, budget };
        control.count(fallback.as_ref().map_or(0, |found| found.report.nodes));
        let knowledge = endings.consult(position, roll, control);
        if fallback.is_some() && knowledge.turns.is_empty() && control.check(0).is_err() {
            return fallback;
        }
        for mut list in candidates.iter() {
            // A search that was cut off leaves its line behind.
            list.reset();
            list.solved = settings.solves(position.variant()).then(|| knowledge.solved.clone());
        }
        table.begin_search();
        let game = (position, &limits.history);
        let context =
            Context::new(settings, game, table, (pool, candidates), control, &knowledge.solved);
        let result = pool.install(|| {
            let mut root = Root::new(&context, (position, roll), &limits.turns, &knowledge);
            root.write_report(1);
            for line in root.report.lines.iter_mut().filter(|_| !knowledge.turns.is_empty()) {
                line.turns.splice(1.., endings.replies(position, line.turns[0], control));
            }
            control.tell(Progress::Iteration(&root.report));
            // Only a clock gains by cutting a forced turn short.
            let is_decided = root.is_settled() || root.is_forced && limits.clock.is_some();
            let asked = if is_decided { 1 } else { limits.depth.unwrap_or(MAX_DEPTH) };
            let allowed = skill::deepest(settings.skill, context.profile);
            let search = match context.algorithm {
                Algorithm::Rollouts => rollouts::search,
                Algorithm::Mcts => mcts::search,
                Algorithm::MaxN | Algorithm::Paranoid => deepening::search,
            };
            search(&mut root, asked.min(allowed), budget);
            root.weigh_resigning();
            SearchResult {
                best: skill::pick(settings.skill, position, &root.turns, rng),
                scores: root.turns.iter().map(|turn| (turn.turn, turn.score)).collect(),
                report: root.report,
            }
        });
        // The solver can free only the tables that nothing else holds.
        candidates.iter().for_each(|mut list| list.solved = None);
        Some(result)
    }
}
