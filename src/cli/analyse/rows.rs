//! The rows of `analyse`, in its three formats.

use std::fmt::Write;

use clap::ValueEnum;
use serde::Serializer;
use serde_json::{Value, json};

use crate::eval::Forecast;
use crate::game::{Dice, Seat, Turn};
use crate::notation::{FenLine, Quoted, spoken};
use crate::record::Listed;
use crate::render::json::figure;
use crate::render::table::signed;

#[rustfmt::skip]
const COLUMNS: [&str; 23] = [
    "fen", "roll", "chance", "rank", "turn", "lead",
    "red_points", "blue_points", "yellow_points", "green_points",
    "red_wins", "blue_wins", "yellow_wins", "green_wins",
    "red_place", "blue_place", "yellow_place", "green_place",
    "depth", "line", "id", "variant", "exact",
];
const TURN: usize = 4;
const ID: usize = 20;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    /// One JSON object a line
    Jsonl,
}

pub struct Row {
    pub dice: Option<Dice>,
    /// That of the roll; 1 if it was given.
    pub chance: f32,
    /// From 1, with the turn and the depth; none in a finished game.
    pub ranked: Option<(usize, Turn, u32)>,
    pub forecast: Forecast,
    pub is_exact: bool,
}

impl Format {
    pub fn head(self) -> String {
        if matches!(self, Self::Csv) { COLUMNS.join(",") + "\n" } else { String::new() }
    }

    /// All rows of the position on this line.
    pub fn write(self, line: u64, listed: &Listed, rows: &[Row]) -> Vec<u8> {
        let fen = listed.position.to_string();
        let mut out = Vec::new();
        let cells = rows.iter().map(|row| row.cells(&fen, line, listed));
        match self {
            Self::Table => out = table(listed, rows).into_bytes(),
            Self::Csv => {
                let mut writer = csv::Writer::from_writer(&mut out);
                cells.for_each(|row| {
                    writer
                        .write_record(row.into_iter().enumerate().map(csv_cell))
                        .expect("memory takes all")
                });
            }
            Self::Jsonl => cells.for_each(|row| {
                let object = COLUMNS.iter().zip(row);
                serde_json::Serializer::new(&mut out)
                    .collect_map(object)
                    .expect("every key is text");
                out.push(b'\n');
            }),
        }
        out
    }
}

impl Row {
    fn cells(&self, fen: &str, line: u64, Listed { position, id, .. }: &Listed) -> Vec<Value> {
        let Forecast { points, wins, places } = self.forecast;
        let mut cells = vec![
            json!(fen),
            json!(self.dice.map(|dice| dice.to_string())),
            json!(crate::render::table::rounded(self.chance, 7)),
            json!(self.ranked.map(|(rank, ..)| rank)),
            json!(self.ranked.map(|(_, turn, _)| turn.to_string())),
            json!(figure(self.forecast.lead(position.seat()))),
        ];
        cells.extend(points.into_iter().chain(wins).map(|it| json!(figure(it))));
        cells.extend(places.map(|it| json!(position.rules().counts_places.then(|| figure(it)))));
        cells.extend([json!(self.ranked.map(|(.., depth)| depth)), json!(line), json!(id)]);
        cells.extend([json!(position.variant().name()), json!(self.is_exact)]);
        cells
    }
}

/// A spreadsheet would make the number 0 of a pass, and a formula or a date of an id.
fn csv_cell((column, value): (usize, Value)) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(turn) if column == TURN && turn == Turn::PASS.to_string() => {
            "pass".to_owned()
        }
        Value::String(id) if column == ID => {
            let guard = if id.starts_with(char::is_alphabetic) { "" } else { "'" };
            guard.to_owned() + &id.replace(char::is_control, " ")
        }
        Value::String(text) => text,
        number => number.to_string(),
    }
}

/// Its columns have fixed widths, so that the positions of a long list line up as they stream out.
fn table(Listed { position, id, .. }: &Listed, rows: &[Row]) -> String {
    let counts_places = position.rules().counts_places;
    let mut text = id.as_ref().map_or(String::new(), |id| format!("{}\n", Quoted::new(id)));
    text += &FenLine(position).to_string();
    let mut add = |[roll, chance, rank, turn, lead]: [&str; 5], seats: [String; 4], note: &str| {
        let dice = if position.rules().has_dice() {
            format!("{roll:4}  {chance:>6}  ")
        } else {
            String::new()
        };
        let [red, blue, yellow, green] = seats;
        write!(
            text,
            "\n{dice}{rank:>4}  {turn:12}{lead:>7}{red:>12}{blue:>12}{yellow:>12}{green:>12}{note}"
        )
        .ok();
    };
    add(
        ["roll", "chance", "rank", "turn", "lead"],
        Seat::ALL.map(|seat| seat.name().to_owned()),
        "",
    );
    for Row { dice, chance, ranked, forecast, is_exact } in rows {
        let (rank, turn) = ranked
            .map_or((String::new(), "game over".to_owned()), |(rank, turn, _)| {
                (rank.to_string(), spoken(position, turn))
            });
        let seats = Seat::ALL.map(Seat::index).map(|seat| match counts_places {
            true => format!("{:.2} {:3.0}%", forecast.places[seat], 100.0 * forecast.wins[seat]),
            false => format!("{:.1} {:3.0}%", forecast.points[seat], 100.0 * forecast.wins[seat]),
        });
        let dice = dice.map_or(String::new(), |it| it.to_string());
        let chance = format!("{:.1}%", 100.0 * chance);
        let note = if *is_exact && ranked.is_some() { "  exact" } else { "" };
        add([&dice, &chance, &rank, &turn, &signed(forecast.lead(position.seat()))], seats, note);
    }
    text + "\n\n"
}
