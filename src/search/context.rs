//! What every node of one search has in common.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::MutexGuard;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::candidates::Candidates;
use super::control::{Control, Stopped};
use super::transposition::TranspositionTable;
use super::tuning::Mover;
use super::{Objective, Settings, movepick};
use crate::endgame::Solved;
use crate::eval::Forecast;
use crate::game::{History, Position, Roll, Seat};
use crate::parallel::{PerThread, Pool};
use crate::params::{Algorithm, Params};
use crate::profile::Profile;

pub struct Context<'a> {
    pub settings: &'a Settings,
    pub profile: &'static Profile,
    pub params: Params,
    pub algorithm: Algorithm,
    /// The seat that searches.
    pub seat: Seat,
    /// What it plays for, and what the others do.
    objectives: [Objective; 2],
    /// For each seat, a round number near its score at the root. The tree stores scores less this.
    pub baselines: [f32; 4],
    /// That of the root's turns, so with the root in it.
    pub history: History,
    /// Whether a position has stood twice, so that a proof may overlook a repetition.
    pub has_repeats: bool,
    pub table: &'a TranspositionTable,
    pub control: &'a Control<'a>,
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
        (root, history): (&Position, &History),
        table: &'a TranspositionTable,
        (pool, candidates): (&'a Pool, &'a PerThread<Candidates>),
        control: &'a Control<'a>,
        solved: &Solved,
    ) -> Self {
        let Settings { selective, objective, .. } = *settings;
        let algorithm = settings.algorithm(root.variant());
        let seat = root.seat();
        let objectives = [objective, Objective::Auto].map(|aim| aim.within(root.variant()));
        let seat_matters = algorithm == Algorithm::Paranoid || objectives[0] != objectives[1];
        let hundreds = Seat::ALL.map(|each| {
            (objectives[usize::from(each != seat)].score(&Forecast::settled(root), each) / 100.0)
                as i32
        });
        let (baselines, history) =
            (hundreds.map(|count| 100.0 * count as f32), history.including(root));
        let mut hasher = DefaultHasher::new();
        (algorithm, selective, objectives, hundreds, seat_matters.then_some(seat))
            .hash(&mut hasher);
        // The means of the tree can bear it if more endings become known, but a residual cannot.
        let endings = if algorithm == Algorithm::Mcts { 0 } else { solved.fingerprint };
        let is_plain = !settings.solves(root.variant());
        let salt = hasher.finish() ^ endings ^ u64::from(is_plain) << 63;
        let has_grown = AtomicBool::new(false);
        let profile = Profile::of(root.variant());
        Self {
            settings,
            profile,
            params: settings.model.params(root.variant()),
            algorithm,
            seat,
            objectives,
            baselines,
            has_repeats: history.has_repeats(),
            history,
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

    /// What a seat plays for. The others are taken to play for what the rules count.
    pub fn objective(&self, seat: Seat) -> Objective {
        self.objectives[usize::from(seat != self.seat)]
    }

    /// How the seat to move is expected to choose. This is no part of a key: the means of the tree can
    /// bear it if the next search is for another seat.
    #[inline(always)]
    pub fn mover(&self, position: &Position) -> Mover {
        match position.seat() != self.seat && position.playing_count() > 2 {
            true => Mover::Rival,
            false => Mover::BestPlayer,
        }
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
            movepick::push_likely(candidates, position, objective, &self.params);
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
