//! The best turns, by an engine's search or by a rollout.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::steps::{LineStep, steps};
use super::text::Text;
use crate::analysis::{Reason, ReviewedTurn, Rollout, Trial};
use crate::eval::Forecast;
use crate::game::{Played, Position, Turn, Variant};
use crate::gui::advice::Advice;
use crate::gui::analysis_jobs::RolloutJob;
use crate::gui::job::rollout_games;
use crate::gui::state::State;
use crate::notation::spoken;

#[derive(Serialize)]
pub struct AdviceView {
    running: bool,
    depth: Option<u32>,
    /// Whether the figures are those of the review's judge.
    judged: bool,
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
    fn of(rollout: &Rollout, planned: u32, is_running: bool) -> Self {
        // The person chose when to stop, perhaps by the figures, so a gap must then be twice its margin.
        let is_far_behind =
            |it: &Trial| it.loss.ci95.is_some_and(|ci95| it.loss.value > 2.0 * ci95);
        match &rollout.trials[..] {
            [_] => Self::OnlyTurn,
            _ if is_running => Self::Open,
            [_, others @ ..] if others.iter().all(is_far_behind) => Self::FirstIsBest,
            _ if rollout.games < planned => Self::Open,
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
    /// The turn, and those that are expected to follow it.
    line: Vec<LineStep>,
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

impl LineView {
    fn new(position: &Position, turn: Turn, forecast: &Forecast) -> Self {
        let places = position.rules().counts_places.then_some(forecast.places);
        Self {
            turn: Text(turn),
            moves: moves_of(position, turn),
            site: site(position, turn),
            played: false,
            exact: false,
            lead: Some(forecast.lead(position.seat())),
            place: places.map(|places| places[position.seat().index()]),
            forecast: Some(ForecastView {
                points: forecast.points,
                wins: Some(forecast.wins),
                places,
            }),
            trial: None,
            line: Vec::new(),
        }
    }
}

impl AdviceView {
    pub fn of_search(advice: &Advice, state: &State) -> Self {
        let position = &state.shown().position;
        let played = state.played_here().map(|turn| position.after(turn));
        let lines = advice.lines().map(|line| LineView {
            turn: Text(line.turns[0]),
            moves: moves_of(position, line.turns[0]),
            site: site(position, line.turns[0]),
            played: played == Some(position.after(line.turns[0])),
            exact: line.is_exact,
            lead: line.lead,
            place: line.figures.and_then(|it| Some(it.places?[position.seat().index()])),
            forecast: line.figures.map(|it| ForecastView {
                points: it.points,
                wins: it.wins,
                places: it.places,
            }),
            trial: None,
            line: steps(position, line.turns.iter().map(|&turn| Played { dice: None, turn })),
        });
        let running = advice.best.is_none();
        Self { running, depth: advice.depth, judged: false, rollout: None, lines: lines.collect() }
    }

    /// The best turn, the next best and the played one, as the review's judge has them.
    pub fn of_judge(turn: &ReviewedTurn, reason: Option<&Reason>, running: bool) -> Self {
        let ReviewedTurn { position, played, verdict, .. } = turn;
        let best = (verdict.best != played.turn).then_some((verdict.best, verdict.best_forecast));
        let mut turns = Vec::from_iter(
            best.into_iter().chain([(played.turn, verdict.forecast)]).chain(verdict.runner_up),
        );
        let merit = |forecast: &Forecast| forecast.merit(position.rules(), position.seat());
        turns.sort_by(|a, b| merit(&b.1).total_cmp(&merit(&a.1)));
        let lines = turns.into_iter().map(|(turn, forecast)| {
            let line = reason
                .iter()
                .flat_map(|it| [&it.line, &it.best_line])
                .find(|it| it[0].turn == turn);
            LineView {
                played: turn == played.turn,
                exact: verdict.is_exact,
                line: steps(position, line.into_iter().flatten().copied()),
                ..LineView::new(position, turn, &forecast)
            }
        });
        Self {
            running,
            depth: Some(verdict.depth),
            judged: true,
            rollout: None,
            lines: lines.collect(),
        }
    }

    /// Adds the turn that was played, unless it is listed.
    pub fn with_played(mut self, turn: Option<&ReviewedTurn>) -> Self {
        let is_missing = !self.lines.is_empty() && self.lines.iter().all(|line| !line.played);
        self.lines.extend(turn.filter(|_| is_missing).map(|it| LineView {
            played: true,
            exact: it.verdict.is_exact,
            ..LineView::new(&it.position, it.played.turn, &it.verdict.forecast)
        }));
        self
    }

    pub fn of_rollout(job: &RolloutJob, state: &State) -> Self {
        let position = &state.shown().position;
        let played = state.played_here().map(|turn| position.after(turn));
        let mover = position.seat().index();
        let so_far = job.rollout.as_ref();
        let planned = rollout_games(position);
        let verdict = so_far.map_or(Verdict::Open, |it| Verdict::of(it, planned, job.id.is_some()));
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
                line: Vec::new(),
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
            judged: false,
            rollout: Some(Games { done: so_far.map_or(0, |it| it.games), planned, verdict }),
            lines: so_far.iter().flat_map(|it| &it.trials).filter_map(line).collect(),
        }
    }
}

fn site(position: &Position, turn: Turn) -> Option<String> {
    (position.variant() == Variant::Modern).then(|| spoken(position, turn))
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
            (1000, 0.9, false, Verdict::TooClose),
            (1000, 1.1, false, Verdict::FirstIsBest),
        ] {
            assert_eq!(
                Verdict::of(&rollout(games, margins), 1000, is_running),
                verdict,
                "{games} games"
            );
        }
    }
}
