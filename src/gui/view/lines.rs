//! The best turns, by an engine's search or by a rollout.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::text::Text;
use crate::analysis::Trial;
use crate::game::{Position, Turn};
use crate::gui::advice::Advice;
use crate::gui::analysis_jobs::RolloutJob;
use crate::gui::job::ROLLOUT_GAMES;

#[derive(Serialize)]
pub struct AdviceView {
    running: bool,
    depth: Option<u32>,
    rollout: Option<Games>,
    lines: Vec<LineView>,
}

#[derive(Serialize)]
struct Games {
    done: u32,
    planned: u32,
}

#[derive(Serialize)]
struct LineView {
    turn: Text<Turn>,
    moves: Vec<MoveView>,
    lead: Option<f32>,
    /// The mover's, where places count.
    place: Option<f32>,
    forecast: Option<ForecastView>,
    trial: Option<TrialView>,
}

#[derive(Serialize)]
struct ForecastView {
    points: [f32; 4],
    wins: Option<[f32; 4]>,
    places: Option<[f32; 4]>,
}

/// The margins are half the width of a 95% interval.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrialView {
    margin: Option<f64>,
    loss: f64,
    loss_margin: Option<f64>,
    wins: f64,
}

impl AdviceView {
    pub fn of_search(advice: &Advice, position: &Position) -> Self {
        let lines = advice.lines().map(|line| LineView {
            turn: Text(line.turn),
            moves: moves_of(position, line.turn),
            lead: line.lead,
            place: line.figures.and_then(|it| Some(it.places?[position.seat().index()])),
            forecast: line.figures.map(|it| ForecastView {
                points: it.points,
                wins: it.wins,
                places: it.places,
            }),
            trial: None,
        });
        let running = advice.best.is_none();
        Self { running, depth: advice.depth, rollout: None, lines: lines.collect() }
    }

    pub fn of_rollout(job: &RolloutJob, position: &Position) -> Self {
        let mover = position.seat().index();
        let line = |Trial { turn, leads, wins, places, loss, .. }: &Trial| {
            Some(LineView {
                turn: Text((*turn)?),
                moves: moves_of(position, (*turn)?),
                lead: Some(leads[mover].value as f32),
                place: places.map(|places| places[mover].value as f32),
                forecast: None,
                trial: Some(TrialView {
                    margin: places.unwrap_or(*leads)[mover].ci95,
                    loss: loss.value,
                    loss_margin: loss.ci95,
                    wins: wins[mover].value,
                }),
            })
        };
        let so_far = job.rollout.as_ref();
        Self {
            running: job.id.is_some(),
            depth: None,
            rollout: Some(Games { done: so_far.map_or(0, |it| it.games), planned: ROLLOUT_GAMES }),
            lines: so_far.iter().flat_map(|it| &it.trials).filter_map(line).collect(),
        }
    }
}
