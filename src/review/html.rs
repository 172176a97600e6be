//! The review as one page that needs no other file and no script, written a game at a time.

use std::io::{self, Write};

use super::diagram::{Diagram, Shapes};
use super::players::Players;
use super::sheet::Sheet;
use super::table::{Column, Table};
use crate::analysis::{Chart, Class, ReviewedTurn};
use crate::eval::Evaluation;
use crate::game::{Position, Roll, Seat, Turn};
use crate::notation::counted;

pub fn head(out: &mut dyn Write, file: &str) -> io::Result<()> {
    let (file, style) = (escaped(file), include_str!("page.css"));
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Review of {file}</title>
<style>{style}</style>
<div class="shapes">{Shapes}</div>
<main>
<h1>Review of {file}</h1>"#
    )
}

pub fn game(out: &mut dyn Write, sheet: &Sheet<'_>) -> io::Result<()> {
    let (number, review) = (sheet.number, sheet.review);
    writeln!(out, r#"<section id="game-{number}"><h2>Game {number}</h2>"#)?;
    writeln!(out, r#"<p class="note">{}</p>"#, sheet.outline())?;
    table(out, &sheet.seats())?;
    sheet.caveats().iter().try_for_each(|text| writeln!(out, r#"<p class="note">{text}</p>"#))?;
    if !review.turns.is_empty() {
        writeln!(out, r#"<figure class="chart">{}"#, Chart::new(review))?;
        let caption = "A large sign marks a blunder, and a small one a mistake.";
        writeln!(out, r#"<figcaption class="note">{caption}</figcaption></figure>"#)?;
        let blunders: Vec<_> = review.turns_from(Class::Blunder).collect();
        writeln!(out, r#"<h3>{}</h3><div class="blunders">"#, counted(blunders.len(), "blunder"))?;
        blunders.iter().try_for_each(|turn| blunder(out, turn))?;
        writeln!(out, "</div><details><summary>Every turn</summary>")?;
        table(out, &sheet.turns())?;
        writeln!(out, "</details>")?;
    }
    writeln!(out, "</section>")
}

/// `players` are given for a file of several games.
pub fn foot(out: &mut dyn Write, players: Option<&Players>, unread: u64) -> io::Result<()> {
    if unread > 0 {
        let games = counted(unread, "game");
        writeln!(out, r#"<p class="first">{games} of the file could not be read.</p>"#)?;
    }
    if let Some(players) = players {
        writeln!(out, r#"<section class="first"><h2>All games</h2>"#)?;
        table(out, &players.table())?;
        writeln!(out, r#"<p class="note">Means, with their 95% intervals.</p></section>"#)?;
    }
    let classes = Class::ALL.map(|c| format!("{} {} from {}", c.sign(), c.name(), c.threshold()));
    writeln!(
        out,
        r#"<footer class="note"><p>All figures are in points of <b>lead</b>: a seat's points less
the mean of the other three. <b>Loss</b> is what a turn gave up against the best one: {}.
<b>Luck</b> is what the rolls gave, beyond the average roll.</p>
<p>Chaturaji {}, {}</p></footer></main></html>"#,
        classes.join(", "),
        env!("CARGO_PKG_VERSION"),
        Evaluation::default().name(),
    )
}

fn blunder(out: &mut dyn Write, turn: &ReviewedTurn) -> io::Result<()> {
    let ReviewedTurn { number, position, played, verdict, .. } = turn;
    let (seat, loss) = (turn.seat(), verdict.loss);
    let dice = played.dice.map(|dice| format!(" rolls {dice} and")).unwrap_or_default();
    let bound = if turn.lacks_dice() { "at least " } else { "" };
    writeln!(out, "<figure>{}<figcaption>", Diagram(turn))?;
    let (sign, name) = (sign(seat), seat.name());
    writeln!(out, "<h4>{sign}Turn {number}: {name}{dice} loses {bound}{loss:.1}</h4>")?;
    writeln!(out, r#"<p><b class="played">Played</b> {}</p>"#, in_words(position, played.turn))?;
    writeln!(out, r#"<p><b class="best">Best</b> {}</p>"#, in_words(position, verdict.best))?;
    writeln!(out, "</figcaption></figure>")
}

/// Such as "horse b1–c3, taking Blue's king".
fn in_words(position: &Position, turn: Turn) -> String {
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

fn table(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let class = |column: Column| if matches!(column, Column::Text(_)) { " class=t" } else { "" };
    write!(out, r#"<div class="scroll"><table><tr>"#)?;
    for &column in &table.columns {
        let named = Class::ALL.into_iter().find(|class| class.sign() == column.title());
        write!(out, "<th{}>{}", class(column), named.map_or(column.title(), Class::name))?;
    }
    for (seat, cells) in &table.rows {
        write!(out, "\n<tr>")?;
        for (&column, cell) in table.columns.iter().zip(cells) {
            let sign = seat.filter(|_| column.title() == "seat").map(sign).unwrap_or_default();
            write!(out, "<td{}>{sign}{}", class(column), escaped(cell))?;
        }
    }
    writeln!(out, "</table></div>")
}

fn sign(seat: Seat) -> String {
    format!(r##"<svg class="sign" aria-hidden="true"><use href="#seat-{seat}"/></svg>"##)
}

/// For the text of an element, not for an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
