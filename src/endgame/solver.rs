//! Makes the tables that positions need, and keeps them while there is room.
//!
//! A value does not depend on what was solved before it, but only the time that it takes does.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::bare_king::Hunter;
use super::chain::{self, Chain};
use super::exits::Halt;
use super::phase::{Address, Phase};
use super::table::{Solution, Table};
use super::{Cost, FEW_PIECES, Stop, Unsolved};
use crate::eval::Forecast;
use crate::game::{History, Position, Seat, Turn};

/// The layers that are kept of a phase that is played in, if there is room.
const MOST_LAYERS: usize = 13;
const LEAST_LAYERS: usize = 2;

struct Kept<T> {
    item: T,
    bytes: usize,
    /// The number of the request that last used it.
    used: u64,
}

#[derive(Default)]
pub struct Solver {
    most_bytes: usize,
    /// Of all that it holds.
    bytes: usize,
    request: u64,
    /// The layers in which no turn has been quiet, where every move out of another phase leads.
    starts: HashMap<Phase, Kept<Arc<dyn Table>>>,
    /// The phases that are unfinished, or that are played in.
    chains: HashMap<Phase, Kept<Box<dyn Chain>>>,
    /// Those that proved larger than their cost said, and are not tried again.
    too_large: HashSet<Phase>,
    hunter: Hunter,
}

impl Solver {
    pub fn new(megabytes: usize) -> Self {
        Self { most_bytes: megabytes.saturating_mul(1 << 20), ..Self::default() }
    }

    pub fn megabytes(&self) -> usize {
        self.most_bytes >> 20
    }

    /// What solving a position takes, unless there is no room for that.
    pub fn cost(&self, position: &Position) -> Option<Cost> {
        Cost::of(position).filter(|cost| cost.bytes <= self.most_bytes as u64)
    }

    /// The first position of each phase, as far as there is room to solve them all, and `work` lasts.
    pub fn affordable(
        &self,
        positions: impl Iterator<Item = Position>,
        mut work: u64,
    ) -> Vec<Position> {
        let mut bytes = self.most_bytes as u64;
        let mut phases = HashSet::new();
        let is_taken = |position: &Position| {
            let cost = Cost::of(position).filter(|cost| cost.work <= work && cost.bytes <= bytes);
            let Some(cost) = cost.filter(|_| phases.insert(Address::of(position, None).phase))
            else {
                return false;
            };
            work -= cost.work;
            bytes -= cost.bytes;
            true
        };
        positions.filter(is_taken).collect()
    }

    /// Solves positions that have a [cost](Self::cost), or that follow from one that has. Every seat plays
    /// for its lead, but for the one that `plays_to_win`.
    pub fn solve(
        &mut self,
        positions: &[Position],
        plays_to_win: Option<Seat>,
        stop: Stop<'_>,
    ) -> Result<Vec<Solution>, Unsolved> {
        self.request += 1;
        self.hunter = Hunter::default();
        let mut order = Vec::from_iter(0..positions.len());
        // The layers of a phase that is played in take what room the others leave.
        order.sort_by_key(|&index| positions[index].quiet_turns());
        let mut solutions =
            Vec::from_iter(positions.iter().map(Forecast::settled).map(Solution::decided));
        let mut last: Option<(Phase, u8, Arc<dyn Table>)> = None;
        for index in order.into_iter().filter(|&index| !positions[index].is_over()) {
            let position = &positions[index];
            let address = Address::of(position, plays_to_win);
            let quiet_turns = position.quiet_turns();
            let table = match last {
                Some((phase, quiet, table)) if phase == address.phase && quiet == quiet_turns => {
                    table
                }
                _ if self.too_large.contains(&address.phase) => return Err(Unsolved::TooLarge),
                _ => self.table(position, &address, stop).inspect_err(|&cause| {
                    if cause == Unsolved::TooLarge && address.pieces.len() > FEW_PIECES {
                        self.too_large.insert(address.phase.clone());
                    }
                })?,
            };
            solutions[index] = table.solution(&address);
            last = Some((address.phase, quiet_turns, table));
        }
        Ok(solutions)
    }

    /// The solutions after some turns of a `modern` position, for those that can be [proven](Hunter::hunt).
    pub fn hunt(
        &mut self,
        (position, history): (&Position, &History),
        turns: &[Turn],
        wants_all: bool,
        stop: Stop<'_>,
    ) -> Vec<Option<Solution>> {
        let hunter = std::mem::take(&mut self.hunter);
        *self = Self { hunter, most_bytes: self.most_bytes, ..Self::default() };
        self.hunter.hunt((position, history), turns, wants_all, self.most_bytes, stop)
    }

    /// The tables that it has for the starts of these positions' phases, or with none given, of all phases.
    pub fn solved(&self, positions: Option<&[Position]>, plays_to_win: Option<Seat>) -> Solved {
        let mut solved = Solved { plays_to_win, ..Solved::default() };
        let mut add = |(phase, kept): (&Phase, &Kept<Arc<dyn Table>>)| {
            if solved.tables.insert(phase.clone(), kept.item.clone()).is_none() {
                solved.pieces = solved.pieces.max(phase.members.len());
                solved.fingerprint ^= BuildHasherDefault::<DefaultHasher>::new().hash_one(phase);
            }
        };
        let entry = |it| self.starts.get_key_value(&Address::of(it, plays_to_win).phase);
        match positions {
            Some(positions) => positions.iter().filter_map(entry).for_each(&mut add),
            None => self.starts.iter().for_each(&mut add),
        }
        solved
    }

    fn table(
        &mut self,
        position: &Position,
        address: &Address,
        stop: Stop<'_>,
    ) -> Result<Arc<dyn Table>, Unsolved> {
        let phase = &address.phase;
        let is_start = position.quiet_turns() == 0;
        if let Some(table) = is_start.then(|| self.start(phase)).flatten() {
            return Ok(table);
        }
        let mut work = self.chains.remove(phase).unwrap_or_else(|| Kept {
            item: chain::new(position, address),
            bytes: 0,
            used: 0,
        });
        let made = self.advance(&mut work, position.quiet_turns_left(), is_start, stop);
        self.bytes -= work.bytes;
        match &made {
            Ok(table) if is_start => {
                let kept = Kept { item: table.clone(), bytes: table.bytes(), used: self.request };
                self.bytes += kept.bytes;
                self.starts.insert(phase.clone(), kept);
            }
            Err(Unsolved::TooLarge) => {}
            _ => {
                let kept = Kept { bytes: work.item.bytes(), used: self.request, ..work };
                self.bytes += kept.bytes;
                self.chains.insert(phase.clone(), kept);
            }
        }
        made
    }

    fn start(&mut self, phase: &Phase) -> Option<Arc<dyn Table>> {
        let kept = self.starts.get_mut(phase)?;
        kept.used = self.request;
        Some(kept.item.clone())
    }

    fn advance(
        &mut self,
        work: &mut Kept<Box<dyn Chain>>,
        horizon: u8,
        is_start: bool,
        stop: Stop<'_>,
    ) -> Result<Arc<dyn Table>, Unsolved> {
        self.reserve(work, work.item.bytes())?;
        loop {
            match work.item.scan(&mut |phase| self.start(phase), stop) {
                Ok(()) => break,
                Err(Halt::Unsolved(cause)) => return Err(cause),
                Err(Halt::Needs(next, plays_to_win)) => {
                    self.table(&next, &Address::of(&next, plays_to_win), stop)?;
                }
            }
        }
        let (working, layer) = work.item.bytes_needed();
        let mut layers = LEAST_LAYERS;
        if !is_start {
            let spare = self.most_bytes - self.bytes
                + work.bytes
                + self.stale().map(|it| it.1).sum::<usize>();
            layers = (spare.saturating_sub(working) / layer).clamp(LEAST_LAYERS, MOST_LAYERS);
        }
        self.reserve(work, working + layers * layer)?;
        work.item.layer(horizon, layers, stop)
    }

    /// When each thing was last used that the present request has not, and its size.
    fn stale(&self) -> impl Iterator<Item = (u64, usize)> {
        let starts = self.starts.values().map(|kept| (kept.used, kept.bytes));
        let chains = self.chains.values().map(|kept| (kept.used, kept.bytes));
        starts.chain(chains).filter(|&(used, _)| used < self.request)
    }

    /// Sets aside so much for a chain. What has gone unused for the longest makes room.
    fn reserve(&mut self, work: &mut Kept<Box<dyn Chain>>, bytes: usize) -> Result<(), Unsolved> {
        let mut lacking = (self.bytes - work.bytes + bytes).saturating_sub(self.most_bytes);
        if lacking > 0 {
            let mut stale = Vec::from_iter(self.stale());
            stale.sort_unstable();
            let last = stale.into_iter().find(|&(_, bytes)| {
                lacking = lacking.saturating_sub(bytes);
                lacking == 0
            });
            let (oldest_kept, _) = last.ok_or(Unsolved::TooLarge)?;
            let starts = self.starts.extract_if(|_, kept| kept.used <= oldest_kept);
            let chains = self.chains.extract_if(|_, kept| kept.used <= oldest_kept);
            self.bytes -= starts.map(|(_, kept)| kept.bytes).sum::<usize>();
            self.bytes -= chains.map(|(_, kept)| kept.bytes).sum::<usize>();
        }
        self.bytes = self.bytes - work.bytes + bytes;
        work.bytes = bytes;
        Ok(())
    }
}

/// Some solved phases, for a search to look positions up in.
#[derive(Default)]
pub struct Solved {
    tables: HashMap<Phase, Arc<dyn Table>>,
    /// Those of the largest.
    pieces: usize,
    plays_to_win: Option<Seat>,
    /// The same for the same phases, and 0 for none.
    pub fingerprint: u64,
}

impl Solved {
    /// It knows a position only straight after the turn that led into its phase.
    #[inline(always)]
    pub fn probe(&self, position: &Position) -> Option<Solution> {
        let may_know = self.pieces > 0 && position.quiet_turns() == 0;
        if may_know && position.board().occupied().len() <= self.pieces {
            return self.look_up(position);
        }
        None
    }

    fn look_up(&self, position: &Position) -> Option<Solution> {
        let address = Address::of(position, self.plays_to_win);
        Some(self.tables.get(&address.phase)?.solution(&address))
    }
}
