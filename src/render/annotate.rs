//! The record again, with the review in its comments.

use super::report::{GameReport, remarks, shows_a_loss};
use super::table::signed;
use crate::analysis::{Account, ReviewedTurn};
use crate::game::Seat;
use crate::notation::spoken;
use crate::record::Record;

/// Opens what we add to a comment, as PGN embeds commands, so that a later review can replace it.
const OPENER: &str = "[%review ";
const TAG: &str = "Annotator";
const AUTHOR: &str = "chaturaji review";

pub fn annotated(report: &GameReport<'_>) -> Record {
    let mut record = report.record.clone();
    // A person who annotated the game before us keeps the credit.
    let earlier = record.tags.get(TAG).and_then(|value| value.split(AUTHOR).next());
    let earlier = earlier.map(|names| names.trim_end_matches([';', ' '])).unwrap_or_default();
    let gap = if earlier.is_empty() { "" } else { "; " };
    let judge = &report.review.judge;
    let depths = report.depths().map_or(String::new(), |it| format!(", {it}"));
    record.tags.set(TAG, &format!("{earlier}{gap}{AUTHOR}, {judge}{depths}"));
    for (turns, comment) in std::mem::take(&mut record.comments) {
        record.comment(turns, &without_review(&comment));
    }
    let accounts = Seat::ALL.map(|seat| (0, on_seat(seat, &report.review.account(seat))));
    let turns = report.review.turns.iter().map(|turn| (turn.number, on_turn(turn)));
    for (turns, text) in accounts.into_iter().chain(turns).filter(|(_, text)| !text.is_empty()) {
        record.comment(turns, &format!("{OPENER}{text}]"));
    }
    record
}

fn on_seat(seat: Seat, account: &Account) -> String {
    let (luck, adjusted) = (signed(account.luck), signed(account.adjusted_lead()));
    let loss = account.mean_loss().map(|loss| format!(", loss a turn {loss:.3}"));
    if let Some(place) = account.place {
        return format!("{}: place {place:.1}{}", seat.name(), loss.unwrap_or_default());
    }
    format!(
        "{}: luck {luck}, lead without luck {adjusted}{}",
        seat.name(),
        loss.unwrap_or_default()
    )
}

fn on_turn(turn: &ReviewedTurn) -> String {
    let mut parts = remarks(turn);
    if shows_a_loss(turn) {
        parts.push(format!(
            "loss {:.2}, best {}",
            turn.verdict.loss,
            spoken(&turn.position, turn.verdict.best)
        ));
    }
    parts
        .extend(turn.played.dice.and(turn.own_luck()).map(|luck| format!("luck {}", signed(luck))));
    parts.join(", ")
}

fn without_review(comment: &str) -> String {
    let mut parts = comment.split(OPENER);
    let head = parts.next().unwrap_or_default().to_owned();
    parts.fold(head, |kept, part| match part.split_once(']') {
        Some((_, rest)) => kept + rest,
        None => kept + OPENER + part,
    })
}
