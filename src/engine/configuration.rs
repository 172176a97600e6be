//! The searcher, and the options that it runs under.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::limits;
use super::options::{DEFAULT_HASH_MEGABYTES, DEFAULT_OVERHEAD, Setting};
use super::refusal::Refusal;
use super::think::Think;
use crate::eval::Model;
use crate::eval::nnue::{Net, Nets};
use crate::game::{History, Position, Roll, Variant};
use crate::notation::Quoted;
use crate::platform::Platform;
use crate::protocol::Go;
use crate::search::{Limits, NoMemory, Searcher, Settings};

pub struct Configuration {
    platform: &'static dyn Platform,
    /// It is set up between searches, and never touched during one.
    searcher: Arc<Mutex<Searcher>>,
    pub settings: Settings,
    overhead: Duration,
    /// The default table is made only when it is needed, so that `uciok` need not wait for it.
    table_is_due: bool,
}

impl Configuration {
    pub fn new(platform: &'static dyn Platform) -> Self {
        let mut searcher = Searcher::new();
        searcher.seed(platform.entropy());
        let searcher = Arc::new(Mutex::new(searcher));
        let settings = Settings::new(Model::embedded());
        Self { platform, searcher, settings, overhead: DEFAULT_OVERHEAD, table_is_due: true }
    }

    fn searcher(&self) -> MutexGuard<'_, Searcher> {
        self.searcher.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the option `Seed` stands for.
    pub fn seed_for(&self, option: u64) -> u64 {
        if option == 0 { self.platform.entropy() } else { option }
    }

    /// Does the set-up that was put off. None is left once a search has begun.
    pub fn prepare(&mut self, variant: Variant) -> Result<(), NoMemory> {
        self.settings.model.prepare(variant);
        let is_due = std::mem::take(&mut self.table_is_due);
        if is_due { self.resize_table(DEFAULT_HASH_MEGABYTES) } else { Ok(()) }
    }

    fn resize_table(&mut self, megabytes: usize) -> Result<(), NoMemory> {
        if !self.platform.can_spare(megabytes.saturating_sub(self.searcher().table_megabytes())) {
            return Err(NoMemory(megabytes));
        }
        self.searcher().resize_table(megabytes)?;
        self.table_is_due = false;
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.searcher().clear();
    }

    /// A refused setting changes nothing.
    pub fn set(&mut self, setting: &Setting) -> Result<(), Refusal> {
        match *setting {
            Setting::Variant(_) | Setting::ClearHash => self.clear(),
            Setting::HashMegabytes(size) => self.resize_table(size)?,
            Setting::SolverMegabytes(size) if !self.platform.can_spare(size) => {
                return Err(Refusal::SolverMemory(NoMemory(size)));
            }
            Setting::SolverMegabytes(size) => self.settings.model.solver_megabytes = size,
            Setting::Threads(count) => {
                let pool = self.platform.threads(count);
                self.searcher().set_pool(pool.map_err(|cause| Refusal::Threads(count, cause))?);
            }
            Setting::MultiPv(count) => self.settings.multi_pv = count,
            Setting::Overhead(time) => self.overhead = time,
            Setting::Skill(level) => self.settings.skill = level,
            Setting::Seed(seed) => self.searcher().seed(self.seed_for(seed)),
            Setting::Objective(objective) => self.settings.objective = objective,
            Setting::Opponents(opponents) => self.settings.opponents = opponents,
            Setting::Selective(on) => self.settings.selective = on,
            Setting::Evaluator(kind) => self.settings.model.kind = kind,
            Setting::EvalFile(ref name) => {
                let load = |name: &str| {
                    let net = Net::load(|most_bytes| self.platform.read(name, most_bytes));
                    net.map_err(|cause| Refusal::Net(Quoted::new(name), cause))
                };
                let net = name.as_deref().map(load).transpose()?;
                self.settings.model.nets = net.map(Arc::new).map_or(Nets::EMBEDDED, Nets::with);
            }
            Setting::Params(ref overrides) => self.settings.model.overrides = **overrides,
        }
        Ok(())
    }

    /// The search that a `go` asks for.
    pub fn think(&self, (position, history): (Position, History), roll: Roll, go: &Go) -> Think {
        let turns = go.searchmoves.iter().map(|played| played.turn).collect();
        let limits = Limits { turns, history, ..limits::of(go, position.seat(), self.overhead) };
        let (searcher, settings) = (self.searcher.clone(), self.settings.clone());
        Think { searcher, position, roll, settings, limits, infinite: go.infinite }
    }
}
