//! The best turns, by an engine's search or by a rollout.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::text::{Text, faces};
use crate::analysis::{Rollout, Trial};
use crate::game::{Played, Position, Turn, Variant};
use crate::gui::advice::Advice;
use crate::gui::analysis_jobs::RolloutJob;
use crate::gui::job::{ROLLOUT_GAMES, RollTable};
use crate::notation::{counted, spoken};
use crate::render::listed;
use crate::search::Line;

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
    /// Whether it has an answer, in words.
    verdict: String,
}

#[derive(Serialize)]
struct LineView {
    turn: Text<Turn>,
    moves: Vec<MoveView>,
    /// In `modern`, as chess.com writes it.
    site: Option<String>,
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
    /// Whether it cannot be told from the first line, or that from another.
    is_close: bool,
    wins: f64,
}

impl AdviceView {
    pub fn of_search(advice: &Advice, position: &Position) -> Self {
        let lines = advice.lines().map(|line| LineView {
            turn: Text(line.turn),
            moves: moves_of(position, line.turn),
            site: site(position, line.turn),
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
        let so_far = job.rollout.as_ref();
        let close = so_far.map_or(Vec::new(), Rollout::contenders);
        let line = |Trial { turn, leads, wins, places, loss, .. }: &Trial| {
            Some(LineView {
                turn: Text((*turn)?),
                moves: moves_of(position, (*turn)?),
                site: site(position, (*turn)?),
                lead: Some(leads[mover].value as f32),
                place: places.map(|places| places[mover].value as f32),
                forecast: None,
                trial: Some(TrialView {
                    margin: places.unwrap_or(*leads)[mover].ci95,
                    loss: loss.value,
                    loss_margin: loss.ci95,
                    is_close: close.len() > 1 && close.contains(&(*turn)?),
                    wins: wins[mover].value,
                }),
            })
        };
        Self {
            running: job.id.is_some(),
            depth: None,
            rollout: Some(Games {
                done: so_far.map_or(0, |it| it.games),
                planned: ROLLOUT_GAMES,
                verdict: so_far.map_or(String::new(), |it| verdict(it, position)),
            }),
            lines: so_far.iter().flat_map(|it| &it.trials).filter_map(line).collect(),
        }
    }
}

fn site(position: &Position, turn: Turn) -> Option<String> {
    (position.variant() == Variant::Modern).then(|| spoken(position, turn))
}

fn verdict(rollout: &Rollout, position: &Position) -> String {
    let games = counted(rollout.games, "game");
    let close: Vec<_> =
        rollout.contenders().into_iter().map(|turn| spoken(position, turn)).collect();
    match &close[..] {
        _ if rollout.trials.len() == 1 => {
            "There is only one turn, so there is nothing to compare.".to_owned()
        }
        [best] => format!(
            "After {games} each, {best} is best: every other turn is behind by more than its margin."
        ),
        _ => format!("Too close to call after {games} each: {} may each be best.", listed(&close)),
    }
}

/// The best turn for each roll, before the throw.
#[derive(Serialize)]
pub struct RollsView {
    running: bool,
    depth: Option<u32>,
    /// The mover's lead, over all rolls.
    mean: Option<f32>,
    rows: Vec<RollView>,
}

#[derive(Serialize)]
struct RollView {
    dice: Vec<u8>,
    chance: f32,
    played: Text<Played>,
    moves: Vec<MoveView>,
    lead: f32,
    wins: f32,
}

impl RollsView {
    pub fn new(table: Option<&RollTable>, position: &Position) -> Self {
        let lines = table.iter().flat_map(|table| &table.lines);
        let rows = position.rules().rolls.iter().zip(lines).map(
            |(&(roll, chance), Line { turns, forecast })| RollView {
                dice: faces(roll.dice()),
                chance,
                played: Text(Played { dice: roll.dice(), turn: turns[0] }),
                moves: moves_of(position, turns[0]),
                lead: forecast.lead(position.seat()),
                wins: forecast.wins[position.seat().index()],
            },
        );
        let rows: Vec<_> = rows.collect();
        let mean = table.map(|_| rows.iter().map(|row| row.chance * row.lead).sum());
        Self {
            running: table.is_none_or(|it| !it.is_last),
            depth: table.map(|it| it.depth),
            mean,
            rows,
        }
    }
}
