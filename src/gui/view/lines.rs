//! The best turns, by an engine's search or by a rollout.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::text::{Text, faces};
use crate::analysis::{Rollout, Trial};
use crate::game::{Played, Position, Turn, Variant};
use crate::gui::advice::Advice;
use crate::gui::analysis_jobs::RolloutJob;
use crate::gui::job::{ROLLOUT_GAMES, RollTable};
use crate::gui::state::State;
use crate::notation::spoken;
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
    verdict: Verdict,
}

/// What a rollout has shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    /// Nothing yet. One of many looks at its margins would find a best turn by chance.
    Open,
    OnlyTurn,
    FirstIsBest,
    TooClose,
}

impl Verdict {
    fn of(rollout: &Rollout, is_running: bool) -> Self {
        // The person chose when to stop, perhaps by the figures, so a gap must then be twice its margin.
        let is_far_behind =
            |it: &Trial| it.loss.ci95.is_some_and(|ci95| it.loss.value > 2.0 * ci95);
        match &rollout.trials[..] {
            [_] => Self::OnlyTurn,
            _ if is_running => Self::Open,
            [_, others @ ..] if others.iter().all(is_far_behind) => Self::FirstIsBest,
            _ if rollout.games < ROLLOUT_GAMES => Self::Open,
            _ if rollout.contenders().len() > 1 => Self::TooClose,
            _ => Self::FirstIsBest,
        }
    }
}

#[derive(Serialize)]
struct LineView {
    turn: Text<Turn>,
    moves: Vec<MoveView>,
    /// In `modern`, as chess.com writes it.
    site: Option<String>,
    /// Whether the main line has it here.
    played: bool,
    /// Whether its figures are those of perfect play.
    exact: bool,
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
    /// Whether it is one of those that the verdict cannot tell apart.
    is_close: bool,
    wins: f64,
}

impl AdviceView {
    pub fn of_search(advice: &Advice, state: &State) -> Self {
        let position = &state.shown().position;
        let played = state.played_here().map(|turn| position.after(turn));
        let lines = advice.lines().map(|line| LineView {
            turn: Text(line.turn),
            moves: moves_of(position, line.turn),
            site: site(position, line.turn),
            played: played == Some(position.after(line.turn)),
            exact: line.is_exact,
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

    pub fn of_rollout(job: &RolloutJob, state: &State) -> Self {
        let position = &state.shown().position;
        let played = state.played_here().map(|turn| position.after(turn));
        let mover = position.seat().index();
        let so_far = job.rollout.as_ref();
        let verdict = so_far.map_or(Verdict::Open, |it| Verdict::of(it, job.id.is_some()));
        let line = |trial: &Trial| {
            let Trial { turn, leads, wins, places, loss, .. } = trial;
            Some(LineView {
                turn: Text((*turn)?),
                moves: moves_of(position, (*turn)?),
                site: site(position, (*turn)?),
                played: played == Some(position.after((*turn)?)),
                exact: false,
                lead: Some(leads[mover].value as f32),
                place: places.map(|places| places[mover].value as f32),
                forecast: None,
                trial: Some(TrialView {
                    margin: places.unwrap_or(*leads)[mover].ci95,
                    loss: loss.value,
                    loss_margin: loss.ci95,
                    is_close: verdict == Verdict::TooClose && trial.may_be_best(),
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
                verdict,
            }),
            lines: so_far.iter().flat_map(|it| &it.trials).filter_map(line).collect(),
        }
    }
}

fn site(position: &Position, turn: Turn) -> Option<String> {
    (position.variant() == Variant::Modern).then(|| spoken(position, turn))
}

/// The best turn for each roll, before the throw.
#[derive(Serialize)]
pub struct RollsView {
    running: bool,
    depth: Option<u32>,
    /// Whether all its figures are those of perfect play.
    exact: bool,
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
            |(&(roll, chance), Line { turns, forecast, .. })| RollView {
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
            exact: table.is_some_and(|it| it.lines.iter().all(|line| line.is_exact)),
            mean,
            rows,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Estimate, Possible};

    /// A rollout of two turns, of which the second is behind by so many margins.
    fn rollout(games: u32, margins: f64) -> Rollout {
        let trial = |value| {
            let loss = Estimate { value, ci95: Some(1.0) }.within(Possible::ANYTHING);
            let figures = [loss; 4];
            let turn = Some(Turn::PASS);
            Trial { turn, leads: figures, wins: figures, places: None, plain_leads: figures, loss }
        };
        Rollout { games, trials: vec![trial(0.0), trial(margins)] }
    }

    #[test]
    fn a_rollout_gives_no_verdict_that_more_games_may_well_take_back() {
        for (games, margins, is_running, verdict) in [
            (128, 1.1, true, Verdict::Open),
            (128, 1.1, false, Verdict::Open),
            (160, 0.9, false, Verdict::Open),
            (160, 2.1, false, Verdict::FirstIsBest),
            (ROLLOUT_GAMES, 0.9, false, Verdict::TooClose),
            (ROLLOUT_GAMES, 1.1, false, Verdict::FirstIsBest),
        ] {
            assert_eq!(Verdict::of(&rollout(games, margins), is_running), verdict, "{games} games");
        }
    }
}
