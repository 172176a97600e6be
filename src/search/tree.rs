//! What every node of one search has in common.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::control::{Control, Stopped};
use super::settings::Method;
use super::survey::Surveyor;
use super::table::Table;
use super::{Objective, Settings};
use crate::game::{Position, Roll, Seat};

/// One thread's surveyor, on cache lines of its own.
#[repr(align(128))]
pub struct Desk(pub Mutex<Surveyor>);

pub struct Tree<'a> {
    pub settings: &'a Settings,
    pub method: Method,
    /// The seat that searches.
    pub seat: Seat,
    pub table: &'a Table,
    pub control: Control<'a>,
    /// Whether the Monte Carlo tree has met a new position since this was last cleared.
    pub has_grown: AtomicBool,
    /// One for each thread.
    desks: &'a [Desk],
    /// Mixed into keys, so that values found under other settings are not taken for ours.
    salt: u64,
}

impl<'a> Tree<'a> {
    pub fn new(
        settings: &'a Settings,
        root: &Position,
        table: &'a Table,
        desks: &'a [Desk],
        control: Control<'a>,
    ) -> Self {
        let Settings { selective, objective, .. } = *settings;
        let (method, seat) = (settings.method(root.variant()), root.seat());
        let seat_matters = method == Method::Paranoid || objective != Objective::Lead;
        let mut hasher = DefaultHasher::new();
        (method, selective, objective, seat_matters.then_some(seat)).hash(&mut hasher);
        let (has_grown, salt) = (AtomicBool::new(false), hasher.finish());
        Self { settings, method, seat, table, control, has_grown, desks, salt }
    }

    pub fn key(&self, position: &Position) -> u64 {
        position.key() ^ self.salt
    }

    /// What a seat plays for. The others are taken to play for their lead.
    pub fn objective(&self, seat: Seat) -> Objective {
        if seat == self.seat { self.settings.objective } else { Objective::Lead }
    }

    pub fn is_shared(&self) -> bool {
        self.desks.len() > 1
    }

    /// This thread's surveyor. It must be let go before waiting for other threads, since a
    /// waiting thread takes up other work.
    pub fn surveyor(&self) -> MutexGuard<'_, Surveyor> {
        let index = rayon_core::current_thread_index().unwrap_or(0) % self.desks.len();
        self.desks[index].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` on every item, in order or, if the search is shared, begun in order.
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        if !self.is_shared() || items.len() < 2 {
            return items.iter_mut().for_each(work);
        }
        rayon_core::scope_fifo(|scope| {
            items.iter_mut().for_each(|item| scope.spawn_fifo(|_| work(item)));
        });
    }

    /// Pushes the turns that the search considers, with static forecasts, unless it must stop.
    pub fn survey(&self, surveyor: &mut Surveyor, position: &Position) -> Result<(), Stopped> {
        self.control.check(std::mem::take(&mut surveyor.nodes))?;
        let objective = self.objective(position.seat());
        if self.settings.selective {
            surveyor.list_likely(position, objective);
        } else {
            surveyor.list_all(position, Roll::FREE, objective);
        }
        Ok(())
    }

    /// Adds the nodes that the threads have not yet reported.
    pub fn settle_nodes(&self) -> u64 {
        let lock = |desk: &'a Desk| desk.0.lock().unwrap_or_else(PoisonError::into_inner);
        self.control
            .count(self.desks.iter().map(|desk| std::mem::take(&mut lock(desk).nodes)).sum())
    }
}
