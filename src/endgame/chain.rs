//! The work on one phase, which can be broken off at any time and go on later.
//!
//! Layers are made from the end of the game backwards, and a game needs them forwards. All of them would
//! take too much memory, so a few are kept, and the others are made again from the nearest.

use std::sync::Arc;

use super::exits::{Halt, Scan, Tables};
use super::induction::Induction;
use super::layout::Layout;
use super::phase::Address;
use super::table::{Layer, Table};
use super::value::{Key, Mean, Outcome, Prospect, Value};
use super::{Stop, Unsolved};
use crate::game::Position;

/// Layers so far apart have the same mover, whether two, three or four armies play.
const PERIOD: u8 = 12;
/// In the last period before a layer that is played from, one in so many is kept.
const NEAR_STEP: u8 = 4;

/// A layer is known by its *horizon*: the quiet turns that are left.
pub trait Chain: Send {
    /// Finds the exits, unless that is done.
    fn scan(&mut self, tables: Tables<'_>, stop: Stop<'_>) -> Result<(), Halt>;
    /// Once the exits are found: makes a layer, and keeps at most `kept` of them, which is two or more.
    fn layer(
        &mut self,
        horizon: u8,
        kept: usize,
        stop: Stop<'_>,
    ) -> Result<Arc<dyn Table>, Unsolved>;
    /// The memory that it takes now.
    fn bytes(&self) -> usize;
    /// What it takes to make layers, and what each that is kept adds.
    fn bytes_needed(&self) -> (usize, usize);
}

pub fn new(position: &Position, address: &Address) -> Box<dyn Chain> {
    match address.seating.armies.len() {
        _ if !position.rules().has_dice() => Box::new(Work::<Outcome>::new(position, address)),
        2 => Box::new(Work::<Mean<4>>::new(position, address)),
        _ => Box::new(Work::<Mean<8>>::new(position, address)),
    }
}

/// For each node of a position's phase: the size of a value, and what making layers takes besides the exits.
pub fn bytes_per_node(position: &Position) -> (usize, usize) {
    let armies = position.board().armies().map(|army| army.len());
    let dice = armies.into_iter().max().unwrap_or(0).min(4);
    let (value, keys) = match armies.iter().filter(|&&pieces| pieces > 0).count() {
        _ if !position.rules().has_dice() => (size_of::<Outcome>(), 2),
        2 => (size_of::<Mean<4>>(), 2 + dice),
        _ => (size_of::<Mean<8>>(), 2 + dice),
    };
    let lines = armies.iter().sum::<usize>() * size_of::<u32>();
    (value, 2 * value + keys * size_of::<Key>() + lines)
}

struct Work<V: Value> {
    address: Address,
    layout: Arc<Layout>,
    quiet_limit: u8,
    /// Those of the exits are added once they are found.
    working_bytes: usize,
    /// The value of every position when no turn is left.
    last: V,
    scan: Option<Scan<V>>,
    induction: Option<Induction<V>>,
    /// That of the induction's layer.
    horizon: u8,
    /// By rising horizon.
    kept: Vec<(u8, Arc<Layer<V>>)>,
    /// From this horizon on, the layers repeat with the [`PERIOD`].
    settled: Option<u8>,
}

impl<V: Value> Work<V> {
    fn new(position: &Position, address: &Address) -> Self {
        let layout = Arc::new(Layout::new(address));
        let end = Prospect { wins: position.win_shares(), ..Prospect::default() };
        Self {
            address: address.clone(),
            quiet_limit: position.quiet_limit(),
            working_bytes: layout.size() * bytes_per_node(position).1,
            last: V::of(&end, &address.seating),
            scan: Some(Scan::new(position, address, layout.clone())),
            induction: None,
            layout,
            horizon: 0,
            kept: Vec::new(),
            settled: None,
        }
    }

    /// Drops the layers that save the least work on the way down from `wanted`, but never the one just made.
    fn thin(&mut self, most: usize, wanted: u8) {
        while self.kept.len() > most {
            let horizons = Vec::from_iter(self.kept.iter().map(|&(horizon, _)| horizon));
            let worth = |&index: &usize| {
                let horizon = horizons[index];
                let below = index.checked_sub(1).map_or(0, |below| horizons[below]);
                let saved = 1000 * u32::from(horizon - below);
                let worth = saved / (1 + u32::from(horizon.abs_diff(wanted)));
                (horizon == self.horizon, horizon <= wanted, worth)
            };
            self.kept.remove((0..horizons.len()).min_by_key(worth).unwrap_or(0));
        }
    }
}

impl<V: Value> Chain for Work<V> {
    fn scan(&mut self, tables: Tables<'_>, stop: Stop<'_>) -> Result<(), Halt> {
        self.scan.as_mut().map_or(Ok(()), |scan| scan.finish(tables, stop))
    }

    fn layer(
        &mut self,
        horizon: u8,
        most: usize,
        stop: Stop<'_>,
    ) -> Result<Arc<dyn Table>, Unsolved> {
        if let Some(scan) = self.scan.take() {
            self.working_bytes += scan.exits.bytes();
            self.induction =
                Some(Induction::new(&self.address, &self.layout, scan.exits, self.last));
        }
        loop {
            let wanted = match self.settled {
                Some(settled) if horizon > settled => settled + (horizon - settled) % PERIOD,
                _ => horizon,
            };
            let nearest = self.kept.iter().rfind(|&&(kept, _)| kept <= wanted);
            if let Some((_, layer)) = nearest.filter(|&&(kept, _)| kept == wanted) {
                return Ok(layer.clone());
            }
            if stop() {
                return Err(Unsolved::Stopped);
            }
            let induction = self.induction.as_mut().expect("the scan has been made into it");
            induction.list_moves(&self.address, &self.layout, stop)?;
            let start = nearest.map_or(0, |&(kept, _)| kept);
            if !(start..=wanted).contains(&self.horizon) {
                match nearest {
                    Some((_, layer)) => induction.restart().copy_from_slice(&layer.values),
                    None => induction.restart().fill(self.last),
                }
                self.horizon = start;
            }
            if self.horizon < wanted {
                let quiet_turns = usize::from(self.quiet_limit - self.horizon - 1);
                induction.step(quiet_turns % self.address.seating.armies.len(), stop)?;
                self.horizon += 1;
            }

            let made = self.horizon;
            let repeats = |(kept, layer): &(u8, Arc<Layer<V>>)| {
                kept + PERIOD == made && layer.values == induction.layer()
            };
            if made.is_multiple_of(PERIOD) && self.kept.iter().any(repeats) {
                self.horizon -= PERIOD;
                self.settled = Some(self.horizon);
                continue;
            }
            let is_near = most > 2 && made + PERIOD > wanted && made.is_multiple_of(NEAR_STEP);
            if made == wanted || made.is_multiple_of(PERIOD) || is_near {
                let layer =
                    Layer { layout: self.layout.clone(), values: induction.layer().to_vec() };
                let place = self.kept.partition_point(|&(kept, _)| kept < made);
                self.kept.insert(place, (made, Arc::new(layer)));
                // One more is made before one is dropped.
                self.thin(most - 1, wanted);
            }
        }
    }

    fn bytes(&self) -> usize {
        let (working, layer) = self.bytes_needed();
        if self.induction.is_some() { working + self.kept.len() * layer } else { working / 2 }
    }

    fn bytes_needed(&self) -> (usize, usize) {
        let exits = self.scan.as_ref().map_or(0, |scan| scan.exits.bytes());
        (self.working_bytes + exits, self.layout.size() * size_of::<V>())
    }
}
