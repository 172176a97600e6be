//! The review as JSON, written a game at a time.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::players::{PlayerStanding, Players};
use super::report::GameReport;
use super::table::rounded;
use crate::analysis::{Class, ReviewedTurn};
use crate::eval::Evaluation;
use crate::game::{Seat, Variant};
use crate::notation::spoken;

/// The first game also opens the document.
pub fn game(out: &mut dyn Write, report: &GameReport<'_>, is_first: bool) -> io::Result<()> {
    let GameReport { number, record, review } = report;
    let game = json!({
        "game": number,
        "variant": record.game.start().variant().name(),
        "termination": record.termination(),
        "depth": review.depth,
        "notes": report.caveats(),
        "seats": Seat::ALL.map(|each| seat(report, each)),
        "turns": Value::from_iter(review.turns.iter().map(turn)),
    });
    write!(out, "{}\n{game}", if is_first { r#"{"games":["# } else { "," })
}

pub fn foot(
    out: &mut dyn Write,
    players: &Players,
    unread: u64,
    variant: Variant,
) -> io::Result<()> {
    let judge = json!(Evaluation::default().name(variant));
    let players = Value::from_iter(players.standings().iter().map(player));
    writeln!(out, "],\n\"judge\":{judge},\"unread_games\":{unread},\"players\":{players}}}")
}

/// To a ten-thousandth of a point; the digits beyond are noise.
pub fn figure(value: impl Into<f64>) -> f64 {
    rounded(value, 4)
}

fn turn(turn: &ReviewedTurn) -> Value {
    let mut row = json!({
        "turn": turn.number,
        "round": turn.position.round(),
        "seat": turn.seat().to_string(),
        "dice": turn.played.dice.map(|dice| dice.to_string()),
        "dice_missing": turn.lacks_dice(),
        "played": turn.played.turn.to_string(),
        "best": turn.verdict.best.to_string(),
        "loss": figure(turn.verdict.loss),
        "class": turn.verdict.class.map(Class::name),
        "forced": turn.verdict.forced,
        "luck": turn.own_luck().map(figure),
        "forecast": turn.verdict.forecast.points.map(figure),
    });
    if turn.position.rules().counts_places {
        row["places"] = json!(turn.verdict.forecast.places.map(figure));
        row["played_pgn4"] = json!(spoken(&turn.position, turn.played.turn));
        row["best_pgn4"] = json!(spoken(&turn.position, turn.verdict.best));
    }
    row
}

fn seat(report: &GameReport<'_>, seat: Seat) -> Value {
    let account = report.review.account(seat);
    let mut row = json!({
        "seat": seat.to_string(),
        "name": report.record.name(seat),
        "points": report.record.game.position().points()[seat.index()],
        "lead": figure(account.lead),
        "luck": figure(account.luck),
        "adjusted_lead": figure(account.adjusted_lead()),
        "unforced_turns": account.unforced,
        "loss_per_turn": account.mean_loss().map(figure),
        "inaccuracies": account.errors[0],
        "mistakes": account.errors[1],
        "blunders": account.errors[2],
    });
    account.place.into_iter().for_each(|place| row["place"] = json!(figure(place)));
    row
}

fn player(standing: &PlayerStanding<'_>) -> Value {
    let mut row = json!({
        "name": standing.name,
        "games": standing.games,
        "luck": figure(standing.luck.value),
        "luck_ci95": standing.luck.ci95.map(figure),
        "adjusted_lead": figure(standing.adjusted_lead.value),
        "adjusted_lead_ci95": standing.adjusted_lead.ci95.map(figure),
        "unforced_turns": standing.unforced,
        "loss_per_turn": standing.loss.map(|loss| figure(loss.value)),
        "loss_per_turn_ci95": standing.loss.and_then(|loss| loss.ci95).map(figure),
        "inaccuracies": standing.errors[0],
        "mistakes": standing.errors[1],
        "blunders": standing.errors[2],
    });
    if let Some(place) = standing.place {
        row["place"] = json!(figure(place.value));
        row["place_ci95"] = json!(place.ci95.map(figure));
    }
    row
}
