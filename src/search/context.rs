//! What every node of one search has in common.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::MutexGuard;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::candidates::Candidates;
use super::control::{Control, Stopped};
use super::transposition::TranspositionTable;
use super::{Objective, Settings, movepick};
use crate::game::{Position, Roll, Seat};
use crate::parallel::{PerThread, Pool};
use crate::profile::{Algorithm, Profile};

pub struct Context<'a> {
    pub settings: &'a Settings,
    pub profile: &'static Profile,
    pub algorithm: Algorithm,
    /// The seat that searches.
    pub seat: Seat,
    pub table: &'a TranspositionTable,
    pub control: Control<'a>,
    /// Whether a new position has been met since this was last asked.
    has_grown: AtomicBool,
    pub pool: &'a Pool,
    candidates: &'a PerThread<Candidates>,
    /// Mixed into keys, so that values found under other settings are not taken for ours.
    salt: u64,
}

impl<'a> Context<'a> {
    pub fn new(
        settings: &'a Settings,
        root: &Position,
        table: &'a TranspositionTable,
        (pool, candidates): (&'a Pool, &'a PerThread<Candidates>),
        control: Control<'a>,
    ) -> Self {
        let Settings { selective, objective, .. } = *settings;
        let (algorithm, seat) = (settings.algorithm(root.variant()), root.seat());
        let seat_matters = algorithm == Algorithm::Paranoid || objective != Objective::Lead;
        let mut hasher = DefaultHasher::new();
        (algorithm, selective, objective, seat_matters.then_some(seat)).hash(&mut hasher);
        let (has_grown, salt) = (AtomicBool::new(false), hasher.finish());
        let profile = Profile::of(root.variant());
        Self {
            settings,
            profile,
            algorithm,
            seat,
            table,
            control,
            has_grown,
            pool,
            candidates,
            salt,
        }
    }

    pub fn key(&self, position: &Position) -> u64 {
        position.key() ^ self.salt
    }

    pub fn note_growth(&self) {
        if !self.has_grown.load(Relaxed) {
            self.has_grown.store(true, Relaxed);
        }
    }

    pub fn take_growth(&self) -> bool {
        self.has_grown.swap(false, Relaxed)
    }

    /// What a seat plays for. The others are taken to play for their lead.
    pub fn objective(&self, seat: Seat) -> Objective {
        if seat == self.seat { self.settings.objective } else { Objective::Lead }
    }

    /// This thread's list, which must be let go before waiting for other threads.
    pub fn candidates(&self) -> MutexGuard<'_, Candidates> {
        self.candidates.get()
    }

    /// Pushes the turns that the search considers, with static forecasts, unless it must stop.
    pub fn generate(
        &self,
        candidates: &mut Candidates,
        position: &Position,
    ) -> Result<(), Stopped> {
        self.control.check(std::mem::take(&mut candidates.nodes))?;
        let objective = self.objective(position.seat());
        if self.settings.selective {
            movepick::push_likely(candidates, position, objective);
        } else {
            candidates.list_all(position, Roll::FREE, objective);
        }
        Ok(())
    }

    /// Adds the nodes that the threads have not yet reported.
    pub fn settle_nodes(&self) -> u64 {
        self.control
            .count(self.candidates.iter().map(|mut list| std::mem::take(&mut list.nodes)).sum())
    }
}
