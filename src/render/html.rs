//! The review as one page that needs no other file and no script, written a game at a time.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Chart, loss_in_words};
use super::diagram::{Diagram, Shapes};
use super::players::Players;
use super::report::GameReport;
use super::table::{Column, Table};
use crate::analysis::{Class, ReviewedTurn};
use crate::eval::Evaluation;
use crate::game::{Position, Roll, Seat, Turn, Variant};
use crate::notation::{counted, spoken};

/// It leaves `html` and `main` open for [`foot`] to close.
pub fn head(file: &str) -> String {
    String::from(html! {
        (DOCTYPE) (PreEscaped(r#"<html lang="en">"#))
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
        title { "Review of " (file) }
        style { (PreEscaped(include_str!("page.css"))) }
        .shapes { (PreEscaped(Shapes.to_string())) }
        (PreEscaped("<main>"))
        h1 { "Review of " (file) }
    })
}

pub fn game(report: &GameReport<'_>) -> String {
    let (number, review) = (report.number, report.review);
    let blunders: Vec<_> = review.turns_from(Class::Blunder).collect();
    String::from(html! {
        section id={ "game-" (number) } {
            h2 { "Game " (number) }
            p.note { (report.outline()) }
            (table(&report.seats()))
            @if review.variant.rules().counts_places {
                ul { @for line in Seat::ALL.into_iter().flat_map(|seat| report.costliest_of(seat)) { li { (line) } } }
            }
            @for caveat in report.caveats() { p.note { (caveat) } }
            @if !review.turns.is_empty() {
                figure.chart {
                    (PreEscaped(Chart::new(review).to_string()))
                    figcaption.note { "A large sign marks a blunder, and a small one a mistake." }
                }
                h3 { (counted(blunders.len(), "blunder")) }
                .blunders { @for turn in blunders { (blunder(turn)) } }
                details { summary { "Every turn" } (table(&report.turns())) }
            }
        }
        "\n"
    })
}

/// `players` are given for a file of several games.
pub fn foot(players: Option<&Players>, unread: u64, variant: Variant) -> String {
    let classes =
        Class::ALL.map(|c| format!("{} {} from {}", c.sign(), c.name(), c.threshold(variant)));
    String::from(html! {
        @if unread > 0 { p.first { (counted(unread, "game")) " of the file could not be read." } }
        @if let Some(players) = players {
            section.first {
                h2 { "All games" }
                (table(&players.table()))
                p.note { "Means, with their 95% intervals." }
            }
        }
        footer.note {
            @if variant.rules().counts_places {
                p { b { "Loss" } " is the places that a move gave up against the best one: " (classes.join(", ")) "." }
            } @else { p {
                "All figures are in points of " b { "lead" }
                ": a seat's points less the mean of the other three. " b { "Loss" }
                " is what a turn gave up against the best one: " (classes.join(", ")) ". "
                b { "Luck" } " is what the rolls gave, beyond the average roll."
            } }
            p { "Chaturaji " (env!("CARGO_PKG_VERSION")) ", " (Evaluation::default().name(variant)) }
        }
        (PreEscaped("</main></html>\n"))
    })
}

fn blunder(turn: &ReviewedTurn) -> Markup {
    let ReviewedTurn { number, position, played, verdict, .. } = turn;
    html! {
        figure {
            (PreEscaped(Diagram(turn).to_string()))
            figcaption {
                h4 {
                    (sign(turn.seat())) "Turn " (number) ": " (turn.seat().name())
                    @if let Some(dice) = played.dice { " rolls " (dice) " and" }
                    " loses " @if turn.lacks_dice() { "at least " } (loss_in_words(turn))
                }
                p { b.played { "Played" } " " (in_words(position, played.turn)) }
                p { b.best { "Best" } " " (in_words(position, verdict.best)) }
            }
        }
    }
}

/// Such as "horse b1–c3, taking Blue's king".
fn in_words(position: &Position, turn: Turn) -> String {
    match turn {
        Turn::RESIGN => return "resigning".to_owned(),
        _ if position.variant() == Variant::Modern => return spoken(position, turn),
        _ => {}
    }
    let mut partial = position.begin(Roll::FREE);
    let moves = turn.moves().filter_map(|made| {
        let kind = partial.board().at(made.from)?.kind().name();
        let prey = partial.play(made).ok()?.captures.into_iter();
        let prey =
            prey.map(|(_, piece)| format!("{}'s {}", piece.seat().name(), piece.kind().name()));
        let prey = prey.collect::<Vec<_>>().join(" and ");
        let taking = if prey.is_empty() { "" } else { ", taking " };
        Some(format!("{kind} {}–{}{taking}{prey}", made.from, made.to))
    });
    let moves = moves.collect::<Vec<_>>().join("; ");
    if moves.is_empty() { "a pass".to_owned() } else { moves }
}

fn table(table: &Table) -> Markup {
    let class = |column: Column| matches!(column, Column::Text(_)).then_some("t");
    let title = |column: Column| {
        let named = Class::ALL.into_iter().find(|class| class.sign() == column.title());
        named.map_or(column.title(), Class::name)
    };
    html! {
        .scroll { table {
            tr { @for &column in &table.columns { th class=[class(column)] { (title(column)) } } }
            @for (seat, cells) in &table.rows {
                tr { @for (&column, cell) in table.columns.iter().zip(cells) {
                    td class=[class(column)] {
                        @if let (Some(seat), "seat") = (seat, column.title()) { (sign(*seat)) }
                        (cell)
                    }
                } }
            }
        } }
    }
}

fn sign(seat: Seat) -> Markup {
    html! { svg.sign aria-hidden="true" { use href={ "#seat-" (seat) } {} } }
}
