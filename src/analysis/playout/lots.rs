//! The moves of playouts without dice.
//!
//! Every game would be the same, so each move is drawn by lot from those that a search finds nearly best. An
//! error just after the start is made in every playout, and moves their mean; later ones differ, and mostly
//! cancel. So the first moves get deep searches, which the playouts share.

use std::collections::HashMap;

use crate::eval::{Model, exp};
use crate::game::{History, Position, Roll, Turn, mix};
use crate::search::{Limits, Monitor, Searcher, Settings, Stop};

/// A move this many points worse than another is played 1/e times as often.
const TEMPERATURE: f32 = 0.05;
/// The depth of the search in each of the first rounds of four moves, and in all later ones.
const FIRST_DEPTHS: [u32; 4] = [17, 14, 11, 8];
const LATER_DEPTH: u32 = 5;
const TABLE_MEGABYTES: usize = 1;
/// With more of the first searches than this, all are forgotten.
const MOST_KEPT: usize = 20_000;

/// Where a playout stands.
pub struct Place<'a> {
    pub position: &'a Position,
    pub history: &'a History,
    /// The moves since its start.
    pub ply: u32,
    /// A hash of the positions since then.
    pub line: u64,
}

/// Moves with their odds.
type Urn = Vec<(Turn, f32)>;

pub struct Lots {
    searcher: Searcher,
    settings: Settings,
    kept: HashMap<u64, Urn>,
}

impl Lots {
    pub fn new(model: &Model) -> Self {
        // The playout asks the solver itself, where that is cheap.
        let settings = Settings::new(Model { solver_megabytes: 0, ..model.clone() });
        Self { searcher: Searcher::with_table(TABLE_MEGABYTES), settings, kept: HashMap::new() }
    }

    /// The move depends on the place and the ticket alone. `None` in a finished game, or if `stop` says so.
    pub fn draw(&mut self, place: &Place<'_>, ticket: u64, stop: Stop<'_>) -> Option<Turn> {
        let Some(&depth) = FIRST_DEPTHS.get(place.ply as usize / 4) else {
            return first_due(&self.fill(place, LATER_DEPTH, stop)?, ticket);
        };
        if !self.kept.contains_key(&place.line) {
            if self.kept.len() >= MOST_KEPT {
                self.kept.clear();
            }
            let urn = self.fill(place, depth, stop)?;
            self.kept.insert(place.line, urn);
        }
        first_due(&self.kept[&place.line], ticket)
    }

    fn fill(&mut self, place: &Place<'_>, depth: u32, stop: Stop<'_>) -> Option<Urn> {
        self.searcher.clear();
        let limits =
            Limits { depth: Some(depth), history: place.history.clone(), ..Limits::default() };
        let monitor = Monitor::until(stop);
        let found =
            self.searcher.search(place.position, Roll::FREE, &self.settings, &limits, monitor)?;
        let &(_, top) = found.scores.first().filter(|_| !stop())?;
        let is_lot = |turn: Turn| turn == found.best || ![turn, found.best].contains(&Turn::RESIGN);
        let lots = found.scores.iter().filter(|&&(turn, _)| is_lot(turn));
        // A turn that was searched little may score above the best.
        let odds = |score: f32| exp(-(score - top).abs() / TEMPERATURE);
        Some(lots.map(|&(turn, score)| (turn, odds(score))).collect())
    }
}

/// Each move waits for an exponentially distributed time, divided by its odds. So each is first in proportion to
/// its odds, and like positions with one ticket mostly draw the same move.
fn first_due(urn: &Urn, ticket: u64) -> Option<Turn> {
    let wait = |&(turn, odds): &(Turn, f32)| {
        let code = turn.moves().map(|made| 64 * made.from.index() + made.to.index()).sum::<usize>();
        let uniform = ((mix(mix(ticket) ^ code as u64) >> 41) as f32 + 0.5) / (1 << 23) as f32;
        (-uniform.ln() / odds, turn)
    };
    urn.iter().map(wait).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, turn)| turn)
}
