//! A `go` on the search thread, and its reports as lines.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::worker::{Event, Link, heartbeat};
use crate::eval::Forecast;
use crate::game::{Position, Roll, Seat};
use crate::search::{Limits, Progress, Report, Searcher, Settings};
use crate::wire::{Answer, Figures, Info, Reply};

/// The searcher, which the controller sets up between searches and never touches during one.
#[derive(Clone)]
pub struct SharedSearcher(Arc<Mutex<Searcher>>);

impl SharedSearcher {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Searcher::new())))
    }

    pub fn lock(&self) -> MutexGuard<'_, Searcher> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Think {
    pub searcher: SharedSearcher,
    pub position: Position,
    pub roll: Roll,
    pub settings: Settings,
    pub limits: Limits,
    pub infinite: bool,
}

impl Think {
    pub fn run(&self, link: &Link) -> Event {
        let Self { position, roll, settings, limits, .. } = self;
        let mut report = |progress: Progress<'_>| match progress {
            Progress::Iteration(report) => link.report(lines(report, position.seat())),
            Progress::Alive { nodes, elapsed } => link.report(vec![heartbeat(nodes, elapsed)]),
        };
        let stop = || link.is_stopped();
        match self.searcher.lock().search(position, *roll, settings, limits, &stop, &mut report) {
            Some(found) => {
                Event::Done { last: Reply::BestMove(found.best), nodes: found.report.nodes }
            }
            None => Event::Done { last: Reply::None(Answer::BestMove), nodes: 0 },
        }
    }
}

pub fn figures(forecast: Forecast) -> Figures {
    Figures { points: forecast.points, wins: Some(forecast.wins) }
}

/// An `info` line and its forecast for each line of the report.
fn lines(report: &Report, mover: Seat) -> Vec<Reply> {
    let nps = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let pairs = report.lines.iter().zip(1..).map(|(line, multipv)| {
        let info = Info {
            depth: Some(report.depth),
            seldepth: Some(report.seldepth),
            multipv: Some(multipv),
            score: Some((100.0 * line.forecast.lead(mover)).round() as i32),
            nodes: Some(report.nodes),
            nps: Some(nps as u64),
            hashfull: Some(report.hashfull),
            time: Some(report.elapsed.as_millis() as u64),
            pv: line.turns.clone(),
        };
        [Reply::Info(info), Reply::Forecast { multipv, figures: figures(line.forecast) }]
    });
    pairs.flatten().collect()
}
