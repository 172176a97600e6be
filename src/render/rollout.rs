//! The result of a rollout, as a table and as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::json::put;
use super::table::Column::{Figure, Text};
use super::table::Table;
use crate::analysis::{Rollout, RolloutSettings, Trial};
use crate::game::{Dice, History, Position, Seat, Turn};
use crate::notation::{counted, spoken};

/// What a rollout is asked about.
pub struct Decision {
    pub position: Position,
    pub history: History,
    pub dice: Option<Dice>,
    /// The turn that the record has here.
    pub played: Option<Turn>,
}

/// `Display` writes it for a terminal.
pub struct RolloutReport<'a> {
    pub decision: &'a Decision,
    pub settings: &'a RolloutSettings,
    pub rollout: &'a Rollout,
}

impl RolloutReport<'_> {
    pub fn json(&self) -> Value {
        let Decision { position, dice, played, .. } = self.decision;
        let mut answer = json!({
            "judge": self.settings.model.name(position.variant()),
            "variant": position.variant().name(),
            "fen": position.to_string(),
            "dice": dice.map(|dice| dice.to_string()),
            "playouts": self.rollout.games,
            "horizon": self.settings.horizon,
            "srand": self.settings.seed,
        });
        let turn = |trial: &Trial| {
            let mut row = figures(trial, position.seat());
            row["turn"] = json!(trial.turn.map(|turn| turn.to_string()));
            row["played"] = json!(trial.turn == *played);
            put(&mut row, "loss", trial.loss);
            row
        };
        match self.before_the_throw() {
            Some(trial) => answer["seats"] = json!(Seat::ALL.map(|seat| figures(trial, seat))),
            None => answer["turns"] = self.rollout.trials.iter().map(turn).collect(),
        }
        answer
    }

    fn before_the_throw(&self) -> Option<&Trial> {
        self.rollout.trials.first().filter(|trial| trial.turn.is_none())
    }

    fn table(&self) -> Table {
        if let Some(trial) = self.before_the_throw() {
            let mut table = Table::new(&[Text("seat"), Figure("lead"), Figure("wins %")]);
            for seat in Seat::ALL {
                let [lead, wins] = cells(trial, seat);
                table.push(Some(seat), [seat.name().to_owned(), lead, wins]);
            }
            return table;
        }
        let columns = [
            Text("turn"),
            Figure("place"),
            Figure("lead"),
            Figure("wins %"),
            Figure("loss"),
            Text("note"),
        ];
        let mut table = Table::new(&columns);
        for (rank, trial) in self.rollout.trials.iter().enumerate() {
            let [lead, wins] = cells(trial, self.decision.position.seat());
            let is_close = rank > 0 && trial.may_be_best();
            let notes = [(trial.turn == self.decision.played, "played"), (is_close, "may be best")];
            let notes: Vec<_> = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
            let position = &self.decision.position;
            let turn = trial.turn.map(|turn| spoken(position, turn)).unwrap_or_default();
            let place = trial.places.map(|places| places[position.seat().index()]);
            let place = place.map_or(String::new(), |place| format!("{place:.2}"));
            let loss = if rank == 0 { String::new() } else { format!("{:.2}", trial.loss) };
            table.push(None, [turn, place, lead, wins, loss, notes.join(", ")]);
        }
        table.trimmed()
    }
}

impl fmt::Display for RolloutReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Decision { position, dice, .. } = self.decision;
        write!(f, "{position}\n{} to ", position.seat().name())?;
        match (dice, self.before_the_throw()) {
            (Some(dice), _) => write!(f, "play {dice}")?,
            (None, Some(_)) => f.write_str("throw")?,
            (None, None) => f.write_str("move")?,
        }
        write!(f, "; {} ", counted(self.rollout.games, "playout"))?;
        match self.settings.horizon {
            Some(turns) => write!(f, "of {}", counted(turns, "turn"))?,
            None => f.write_str("to the end")?,
        }
        write!(f, ", with luck taken out and 95% intervals\n\n{}", self.table())
    }
}

fn cells(trial: &Trial, seat: Seat) -> [String; 2] {
    let lead = trial.leads[seat.index()];
    let wins = trial.wins[seat.index()].percent();
    [format!("{lead:+.2}"), format!("{wins:.1}")]
}

fn figures(trial: &Trial, seat: Seat) -> Value {
    let mut row = json!({ "seat": seat.to_string() });
    put(&mut row, "lead", trial.leads[seat.index()]);
    put(&mut row, "win_share", trial.wins[seat.index()]);
    put(&mut row, "plain_lead", trial.plain_leads[seat.index()]);
    trial.places.into_iter().for_each(|places| put(&mut row, "place", places[seat.index()]));
    row
}
