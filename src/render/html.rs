//! The review as one page that needs no other file and no script, written a game at a time.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Chart, loss_in_words};
use super::diagram::{Diagram, Shapes};
use super::players::Players;
use super::recap::{Answers, Names, Recap};
use super::report::{GameReport, short_name};
use super::table::{Column, Table};
use crate::analysis::{Class, Reason, ReviewedTurn, player};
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
    let GameReport { number, review, .. } = *report;
    let blunders: Vec<_> = review.turns_from(Class::Blunder).collect();
    let players = Seat::ALL.map(|seat| player(report.record, seat));
    let names = Names::new(players);
    let title = |seat: Seat| players[seat.index()].map_or(seat.name().into(), short_name);
    let target = |turn: usize| match blunders.iter().any(|blunder| blunder.number == turn) {
        true => format!("#blunder-{number}-{turn}"),
        false => format!("#turn-{number}-{turn}"),
    };
    String::from(html! {
        section id={ "game-" (number) } {
            h2 { "Game " (number) }
            p.note { (report.outline()) }
            .recaps {
                @for seat in Seat::ALL {
                    @let Recap { sentences, turns } = Recap::new(review, seat, &names, Answers::Told);
                    div {
                        h3 { (sign(seat)) (title(seat)) }
                        p { (sentences.join(" ")) }
                        ul { @for (turn, text) in turns { li { a href=(target(turn)) { (text) } } } }
                    }
                }
            }
            (table(&report.seats(), None))
            @for caveat in report.caveats() { p.note { (caveat) } }
            @if !review.turns.is_empty() {
                figure.chart {
                    (PreEscaped(Chart::new(review).to_string()))
                    figcaption.note { "A large sign marks a blunder, and a small one a mistake." }
                }
                h3 { (counted(blunders.len(), "blunder")) }
                .blunders { @for turn in &blunders { (blunder(number, turn, review.reason(turn))) } }
                details { summary { "Every turn" } (table(&report.turns(), Some(number))) }
            }
        }
        "\n"
    })
}

/// A game's line in the index.
pub fn entry(GameReport { number, record, .. }: &GameReport<'_>) -> String {
    let points = record.game.position().points();
    let name = |seat: Seat| player(record, seat).unwrap_or(seat.name());
    let seats =
        Seat::ALL.map(|seat| format!("{} {}", short_name(name(seat)), points[seat.index()]));
    String::from(
        html! { li value=(number) { a href={ "#game-" (number) } { (seats.join(", ")) } } },
    )
}

/// The players and the [entries](entry) of the index are given for a file of several games.
pub fn foot(
    several: Option<(&Players, &[String])>,
    unread: u64,
    variant: Variant,
    judge: &str,
) -> String {
    let classes =
        Class::ALL.map(|c| format!("{} {} from {}", c.sign(), c.name(), c.threshold(variant)));
    String::from(html! {
        @if unread > 0 { p.first { (counted(unread, "game")) " of the file could not be read." } }
        @if let Some((players, index)) = several {
            section.first {
                h2 { "All games" }
                @if !players.is_empty() {
                    (table(&players.table(), None))
                    @if players.has_intervals() { p.note { "Means, with their 95% intervals." } }
                }
                ol.index { @for entry in index { (PreEscaped(entry)) } }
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
            p { "Chaturaji " (env!("CARGO_PKG_VERSION")) ", " (judge) }
        }
        (PreEscaped("</main></html>\n"))
    })
}

fn blunder(game: u64, turn: &ReviewedTurn, reason: Option<&Reason>) -> Markup {
    let ReviewedTurn { number, position, played, verdict, .. } = turn;
    html! {
        figure id={ "blunder-" (game) "-" (number) } {
            (PreEscaped(Diagram(turn).to_string()))
            figcaption {
                h4 {
                    (sign(turn.seat())) "Round " (position.round()) ": " (turn.seat().name())
                    @if let Some(dice) = played.dice { " rolls " (dice) " and" }
                    " loses " @if turn.lacks_dice() { "at least " } (loss_in_words(turn))
                }
                p { b.played { "Played" } " " (in_words(position, played.turn)) }
                p { b.best { "Best" } " " (in_words(position, verdict.best)) }
                @if let Some(reason) = reason { p.reason { (reason.text) } }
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

/// The players come first, where a phone shows them. The rows of a `game`'s turns can be linked to. The page
/// counts in rounds, so the numbers of the turns are left out.
fn table(table: &Table, game: Option<u64>) -> Markup {
    let class = |column: Column| match column {
        Column::Text("player") => Some("t name"),
        Column::Text("seat") => Some("t seat"),
        Column::Text("played" | "best") => Some("t move"),
        Column::Text("note") => Some("t remark"),
        Column::Text(_) => Some("t"),
        Column::Figure(_) => None,
    };
    let title = |column: Column| {
        let named = Class::ALL.into_iter().find(|class| class.sign() == column.title());
        named.map_or(column.title(), Class::name)
    };
    let columns = table.columns.iter().copied().enumerate();
    let mut columns: Vec<_> = columns.filter(|(_, column)| column.title() != "turn").collect();
    columns.sort_by_key(|(_, column)| column.title() != "player");
    html! {
        .scroll tabindex="0" { table class=(if game.is_some() { "turns" } else { "totals" }) {
            tr { @for &(_, column) in &columns { th class=[class(column)] { (title(column)) } } }
            @for ((seat, cells), turn) in table.rows.iter().zip(1..) {
                tr id=[game.map(|game| format!("turn-{game}-{turn}"))] {
                    @for &(index, column) in &columns {
                        td class=[class(column)] data-title=[game.is_none().then(|| title(column))] {
                            @if let (Some(seat), "seat") = (seat, column.title()) {
                                (sign(*seat)) span { (cells[index]) }
                            } @else { (cells[index]) }
                        }
                    }
                }
            }
        } }
    }
}

fn sign(seat: Seat) -> Markup {
    html! { svg.sign aria-hidden="true" { use href={ "#seat-" (seat) } {} } }
}
