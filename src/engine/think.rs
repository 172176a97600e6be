//! A `go`, and its reports as lines.

use std::sync::{Arc, Mutex, PoisonError};

use super::link::{JobEvent, JobLink, heartbeat};
use crate::eval::Forecast;
use crate::game::{Position, Roll};
use crate::protocol::{Answer, Figures, Info, Reply};
use crate::search::{Limits, Monitor, Progress, Report, SearchResult, Searcher, Settings};

pub struct Think {
    pub searcher: Arc<Mutex<Searcher>>,
    pub position: Position,
    pub roll: Roll,
    pub settings: Settings,
    pub limits: Limits,
    pub infinite: bool,
}

impl Think {
    pub fn search(&self, monitor: Monitor<'_>) -> Option<SearchResult> {
        let mut searcher = self.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        searcher.search(&self.position, self.roll, &self.settings, &self.limits, monitor)
    }

    pub fn run(&self, link: &JobLink) -> JobEvent {
        let progress = &|progress: Progress<'_>| match progress {
            Progress::Iteration(report) => link.report(lines(report, &self.position)),
            Progress::Alive { nodes, elapsed } => link.report(vec![heartbeat(nodes, elapsed)]),
        };
        match self.search(Monitor { elapsed: link.elapsed, stop: link.is_stopped, progress }) {
            Some(found) => {
                JobEvent::Done { last: Reply::BestMove(found.best), nodes: found.report.nodes }
            }
            None => JobEvent::Done { last: Reply::None(Answer::BestMove), nodes: 0 },
        }
    }
}

pub fn figures(forecast: Forecast, position: &Position) -> Figures {
    let places = position.rules().counts_places.then_some(forecast.places);
    Figures { points: forecast.points, wins: Some(forecast.wins), places }
}

/// An `info` line and its forecast for each line of the report.
fn lines(report: &Report, position: &Position) -> Vec<Reply> {
    let nps = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let pairs = report.lines.iter().zip(1..).map(|(line, multipv)| {
        let info = Info {
            depth: Some(report.depth),
            seldepth: Some(report.seldepth),
            multipv: Some(multipv),
            score: Some((100.0 * line.forecast.lead(position.seat())).round() as i32),
            nodes: Some(report.nodes),
            nps: Some(nps as u64),
            hashfull: Some(report.hashfull),
            time: Some(report.elapsed.as_millis() as u64),
            pv: line.turns.clone(),
        };
        let forecast = Reply::Forecast { multipv, figures: figures(line.forecast, position) };
        line.is_exact
            .then_some(Reply::Exact(multipv))
            .into_iter()
            .chain([Reply::Info(info), forecast])
    });
    pairs.flatten().collect()
}
