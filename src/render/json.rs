//! The review as JSON, written a game at a time.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::players::{PlayerStanding, Players};
use super::report::GameReport;
use super::table::rounded;
use crate::analysis::{Class, Reason, ReviewedTurn};
use crate::game::Seat;
use crate::notation::spoken;
use crate::stats::Bounded;

/// The first game also opens the document.
pub fn game(out: &mut dyn Write, report: &GameReport<'_>, is_first: bool) -> io::Result<()> {
    let GameReport { number, record, review } = report;
    let game = json!({
        "game": number,
        "variant": record.game.start().variant().name(),
        "termination": record.termination(),
        "depth": review.depths().map_or(0, |it| *it.end()),
        "notes": report.caveats(),
        "seats": Seat::ALL.map(|each| seat(report, each)),
        "turns": Value::from_iter(review.turns.iter().map(|it| turn(it, review.reason(it)))),
    });
    write!(out, "{}\n{game}", if is_first { r#"{"games":["# } else { "," })
}

pub fn foot(
    out: &mut dyn Write,
    players: &Players,
    insights: &Value,
    unread: u64,
    judge: &str,
) -> io::Result<()> {
    let judge = json!(judge);
    let players = Value::from_iter(players.standings().iter().map(player));
    writeln!(
        out,
        "],\n\"judge\":{judge},\"unread_games\":{unread},\"insights\":{insights},\"players\":{players}}}"
    )
}

/// To a ten-thousandth of a point; the digits beyond are noise.
pub fn figure(value: impl Into<f64>) -> f64 {
    rounded(value, 4)
}

/// Sets a figure with its 95% interval, as a half-width and as two ends.
pub fn put(row: &mut Value, name: &str, mean: impl Into<Option<Bounded>>) {
    let mean = mean.into();
    row[name] = json!(mean.map(|it| figure(it.value)));
    row[format!("{name}_ci95")] = json!(mean.and_then(|it| it.ci95).map(figure));
    row[format!("{name}_interval")] =
        json!(mean.and_then(|it| it.interval).map(|it| it.map(figure)));
}

fn turn(turn: &ReviewedTurn, reason: Option<&Reason>) -> Value {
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
        "close_call": turn.verdict.is_close,
        "depth": turn.verdict.depth,
        "forced": turn.verdict.forced,
        "exact": turn.verdict.is_exact,
        "luck": turn.own_luck().map(figure),
        "forecast": turn.verdict.forecast.points.map(figure),
    });
    if let Some(Reason { kind, text, line, best_line, .. }) = reason {
        row["reason"] = json!({ "kind": kind.name(), "text": text });
        row["line"] = line.iter().map(ToString::to_string).collect();
        row["best_line"] = best_line.iter().map(ToString::to_string).collect();
    }
    if turn.position.rules().counts_places {
        row["places"] = json!(turn.verdict.forecast.places.map(figure));
        let pgn4 = |it| if turn.is_timeout { "T".to_owned() } else { spoken(&turn.position, it) };
        row["played_pgn4"] = json!(pgn4(turn.played.turn));
        row["best_pgn4"] = json!(pgn4(turn.verdict.best));
        row["out_of_time"] = json!(turn.is_timeout);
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
        "unforced_turns": standing.unforced,
        "inaccuracies": standing.errors[0],
        "mistakes": standing.errors[1],
        "blunders": standing.errors[2],
    });
    put(&mut row, "luck", standing.luck);
    put(&mut row, "adjusted_lead", standing.adjusted_lead);
    put(&mut row, "loss_per_turn", standing.loss);
    standing.place.into_iter().for_each(|place| put(&mut row, "place", place));
    row
}
