//! The review as JSON, written a game at a time.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::players::{Players, Standing};
use super::sheet::Sheet;
use super::table::rounded;
use crate::analysis::{Class, ReviewedTurn};
use crate::eval::Evaluation;
use crate::game::Seat;

pub fn head(out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"judge\":{},\"games\":[", json!(Evaluation::default().name()))
}

/// One turn to a line.
pub fn game(out: &mut dyn Write, sheet: &Sheet<'_>, is_first: bool) -> io::Result<()> {
    let Sheet { number, record, review } = sheet;
    write!(out, "{}\n{{\"game\":{number},", if is_first { "" } else { "," })?;
    write!(out, "\"variant\":\"{}\",", record.game.start().variant())?;
    write!(out, "\"termination\":\"{}\",\"depth\":{},", record.termination(), review.depth)?;
    write!(out, "\"notes\":{},\"seats\":", json!(sheet.caveats()))?;
    list(out, Seat::ALL.into_iter().map(|each| seat(sheet, each)))?;
    write!(out, ",\"turns\":")?;
    list(out, review.turns.iter().map(turn))?;
    write!(out, "}}")
}

pub fn foot(out: &mut dyn Write, players: &Players, unread: u64) -> io::Result<()> {
    write!(out, "],\n\"unread_games\":{unread},\"players\":")?;
    list(out, players.standings().iter().map(player))?;
    writeln!(out, "}}")
}

/// To a ten-thousandth of a point; the digits beyond are noise.
pub fn figure(value: impl Into<f64>) -> f64 {
    rounded(value, 4)
}

fn list(out: &mut dyn Write, items: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}\n {item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

fn turn(turn: &ReviewedTurn) -> Value {
    json!({
        "turn": turn.number,
        "round": turn.position.round(),
        "seat": turn.seat().to_string(),
        "dice": turn.played.dice.map(|dice| dice.to_string()),
        "dice_missing": turn.lacks_dice(),
        "played": turn.played.turn.to_string(),
        "best": turn.verdict.best.to_string(),
        "loss": figure(turn.verdict.loss),
        "class": turn.verdict.class().map(Class::name),
        "forced": turn.verdict.forced,
        "luck": turn.own_luck().map(figure),
        "forecast": turn.verdict.forecast.points.map(figure),
    })
}

fn seat(sheet: &Sheet<'_>, seat: Seat) -> Value {
    let account = sheet.review.account(seat);
    json!({
        "seat": seat.to_string(),
        "name": sheet.record.name(seat),
        "points": sheet.record.game.position().points()[seat.index()],
        "lead": figure(account.lead),
        "luck": figure(account.luck),
        "adjusted_lead": figure(account.adjusted_lead()),
        "unforced_turns": account.unforced,
        "loss_per_turn": account.mean_loss().map(figure),
        "inaccuracies": account.errors[0],
        "mistakes": account.errors[1],
        "blunders": account.errors[2],
    })
}

fn player(standing: &Standing<'_>) -> Value {
    json!({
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
    })
}
