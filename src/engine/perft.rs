//! A `go perft` on the search thread.

use std::time::Instant;

use super::worker::{Event, HEARTBEAT, Link, heartbeat};
use crate::game::{self, Position, Roll};
use crate::wire::{Answer, Reply};

/// Trees this deep are counted in one piece, which takes a fraction of a heartbeat.
const PIECE_DEPTH: u32 = 3;

pub struct Perft {
    pub position: Position,
    /// The only roll of the first turn, whose turns are then listed with their counts.
    pub roll: Option<Roll>,
    pub depth: u32,
}

/// A count under way. Its methods give `None` once it is stopped.
struct Tally<'a> {
    link: &'a Link,
    nodes: u64,
    started: Instant,
    last_beat: Instant,
}

impl Perft {
    pub fn run(&self, link: &Link) -> Event {
        let started = Instant::now();
        let mut tally = Tally { link, nodes: 0, started, last_beat: started };
        let finished = match self.roll {
            Some(roll) if self.depth > 0 => tally.divide(&self.position, roll, self.depth),
            _ => tally.add(&self.position, self.depth),
        };
        let last = finished.map_or(Reply::None(Answer::Nodes), |()| Reply::Nodes(tally.nodes));
        Event::Done { last, nodes: tally.nodes }
    }
}

impl Tally<'_> {
    fn divide(&mut self, position: &Position, roll: Roll, depth: u32) -> Option<()> {
        position.legal_turns(roll).into_iter().try_for_each(|turn| {
            let before = self.nodes;
            self.add(&position.after(turn), depth - 1)?;
            self.link.report(vec![Reply::Count(turn, self.nodes - before)]);
            Some(())
        })
    }

    fn add(&mut self, position: &Position, depth: u32) -> Option<()> {
        self.check_in()?;
        if depth <= PIECE_DEPTH {
            let piece = game::perft(position, depth, &mut || !self.link.is_stopped())?;
            self.nodes = self.nodes.saturating_add(piece);
            return Some(());
        }
        let rolls = position.variant().rolls().iter();
        let mut turns = rolls.flat_map(|&(roll, _)| position.legal_turns(roll));
        turns.try_for_each(|turn| self.add(&position.after(turn), depth - 1))
    }

    fn check_in(&mut self) -> Option<()> {
        let now = Instant::now();
        if now - self.last_beat >= HEARTBEAT {
            self.last_beat = now;
            self.link.report(vec![heartbeat(self.nodes, now - self.started)]);
        }
        (!self.link.is_stopped()).then_some(())
    }
}
