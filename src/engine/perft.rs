//! A `go perft`.

use std::time::Duration;

use super::link::{HEARTBEAT, JobEvent, JobLink, heartbeat};
use crate::game::{self, Position, Roll};
use crate::protocol::{Answer, Reply};

/// Trees this deep are counted in one piece, which takes a fraction of a heartbeat.
const PIECE_DEPTH: u32 = 3;

pub struct Perft {
    pub position: Position,
    /// The only roll of the first turn, whose turns are then listed with their counts.
    pub roll: Option<Roll>,
    pub depth: u32,
}

/// A count under way. Its methods give `None` once it is stopped.
struct PerftCount<'a> {
    link: &'a JobLink<'a>,
    nodes: u64,
    last_beat: Duration,
}

impl Perft {
    pub fn run(&self, link: &JobLink) -> JobEvent {
        let mut count = PerftCount { link, nodes: 0, last_beat: Duration::ZERO };
        let finished = match self.roll {
            Some(roll) if self.depth > 0 => count.divide(&self.position, roll, self.depth),
            _ => count.add(&self.position, self.depth),
        };
        let last = finished.map_or(Reply::None(Answer::Nodes), |()| Reply::Nodes(count.nodes));
        JobEvent::Done { last, nodes: count.nodes }
    }
}

impl PerftCount<'_> {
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
            let piece = game::perft(position, depth, &mut || !(self.link.is_stopped)())?;
            self.nodes = self.nodes.saturating_add(piece);
            return Some(());
        }
        let rolls = position.rules().rolls.iter();
        let mut turns = rolls.flat_map(|&(roll, _)| position.legal_turns(roll));
        turns.try_for_each(|turn| self.add(&position.after(turn), depth - 1))
    }

    fn check_in(&mut self) -> Option<()> {
        let now = (self.link.elapsed)();
        if now - self.last_beat >= HEARTBEAT {
            self.last_beat = now;
            self.link.report(vec![heartbeat(self.nodes, now)]);
        }
        (!(self.link.is_stopped)()).then_some(())
    }
}
