//! What each action does to the table.

use super::action::{Action, Refusal};
use super::keeper::Keeper;
use super::roster::{OWN_NAME, Roster};
use super::seating::Seating;
use super::table::Table;
use crate::game::{Cup, Position, Variant};
use crate::notation::{parse_dice, parse_fen};
use crate::record::{Reader, Record};

pub struct Session {
    pub table: Table,
    pub roster: Roster,
    pub keeper: Keeper,
    /// Counts the games that have been on the table.
    pub game: u64,
    cup: Cup,
}

fn start_position(fen: &str, variant: Variant) -> Result<Position, Refusal> {
    Ok(if fen.trim().is_empty() { Position::start(variant) } else { parse_fen(fen, variant)? })
}

/// Game `wanted` of a text, counted from 1.
fn game_of(text: &str, wanted: usize) -> Result<Record, Refusal> {
    let mut found = 0;
    for game in Reader::new(text.as_bytes(), "The record") {
        found += 1;
        if found == wanted {
            return Ok(game?);
        }
    }
    Err(Refusal::NoSuchGame { wanted, found })
}

impl Session {
    pub fn new(roster: Roster, keeper: Keeper, table: Option<Table>) -> Self {
        let first = || Table::new(Position::start(Variant::default()), Seating::default());
        Self {
            table: table.unwrap_or_else(first),
            roster,
            keeper,
            game: 0,
            cup: Cup::from_entropy(),
        }
    }

    /// Throws for the game's seat to move, if it has no dice yet.
    pub fn throw(&mut self) {
        let game = &mut self.table.game;
        if game.needs_dice() {
            game.set_dice(self.cup.throw(game.position().variant()));
        }
    }

    fn begin(&mut self, table: Table) {
        self.keeper.close(&self.table);
        (self.table, self.game) = (table, self.game + 1);
    }

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Refusal> {
        let Self { table, roster, .. } = self;
        let variant = table.game.position().variant();
        match action {
            Action::Move { r#move, .. } => table.make(&r#move)?,
            Action::Play { turn, .. } => table.play(turn.parse()?)?,
            Action::End { .. } => table.end_turn()?,
            Action::Undo => table.undo()?,
            Action::Dice { dice, .. } => {
                let given = dice.map(|dice| parse_dice(&dice, variant)).transpose()?;
                table.analysis_sheet()?.set_dice(given.or_else(|| self.cup.throw(variant)));
            }
            Action::Go { ply } => table.go(ply.unwrap_or(usize::MAX)),
            Action::Step { by } => table.go(table.shown().ply().saturating_add_signed(by)),
            Action::Analyse { engine } => {
                table.analyse(roster.find(engine.as_deref().unwrap_or(OWN_NAME))?.name.clone());
            }
            Action::Leave => table.analysis = None,
            Action::Seat { players, pace } => table.seat(Seating::checked(players, pace, roster)?),
            Action::PlayOn => {
                let mut record = table.analysis_sheet()?.so_far();
                record.forfeit = None;
                let next = Table::resume(record, table.seating.clone());
                self.begin(next);
            }
            Action::Again => {
                let same = Some(table.seating.clone()).filter(Seating::is_mixed);
                self.begin(Table::new(Position::start(variant), same.unwrap_or_default()));
            }
            Action::New { players, pace, variant, fen } => {
                let seating = Seating::checked(players, pace, roster)?;
                self.begin(Table::new(start_position(&fen, variant.parse()?)?, seating));
            }
            Action::Load { record, number } => {
                let next = match parse_fen(&record, variant) {
                    Ok(start) => Table::new(start, table.seating.clone()),
                    Err(_) => {
                        let record = game_of(&record, number)?;
                        let seating = Seating::of(&record, table.seating.pace, roster);
                        Table::resume(record, seating)
                    }
                };
                self.begin(next);
            }
            Action::Open { id } if self.keeper.id() == Some(id) => {}
            Action::Open { id } => {
                (self.table, self.game) = (self.keeper.exchange(table, id)?, self.game + 1);
            }
            Action::Visit { ply } => table.visit(ply),
            Action::Retry { ply } | Action::Reveal { ply } => {
                let engine = table.analysis.take().map_or(OWN_NAME.to_owned(), |it| it.engine);
                table.visit(ply);
                table.analyse(engine);
            }
            // These start or stop work, which is the host's part.
            Action::Hint
            | Action::Restart { .. }
            | Action::Review
            | Action::CloseReview
            | Action::RollOut { .. }
            | Action::EndRollout => {}
        }
        Ok(())
    }
}
