//! The best turn for each roll, before the throw.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::text::{Text, faces};
use crate::game::{Played, Position};
use crate::gui::job::RollTable;
use crate::search::Line;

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
