//! The result of a match, as JSON and as a table.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::score::{PLACE, POINT, WIN};
use super::tally::{Standing, Tally};
use crate::notation::counted;
use crate::render::table::{Column, Table, within};
use crate::stats::{Estimate, Sprt, Verdict, elo};

#[derive(Serialize)]
pub struct Summary {
    games: u64,
    deals: u64,
    engines: Vec<EngineRow>,
    endings: BTreeMap<&'static str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
}

#[derive(Serialize)]
struct EngineRow {
    name: String,
    #[serde(flatten)]
    place: Option<Place>,
    lead: f64,
    lead_ci95: Option<f64>,
    adjusted_lead: f64,
    adjusted_lead_ci95: Option<f64>,
    win_share: f64,
    win_share_ci95: Option<f64>,
    elo: Option<f64>,
    elo_ci95: Option<f64>,
    forfeits: u64,
}

#[derive(Clone, Copy, Serialize)]
struct Place {
    place: f64,
    place_ci95: Option<f64>,
}

#[derive(Serialize)]
struct Test {
    llr: f64,
    verdict: Verdict,
    #[serde(skip)]
    sprt: Sprt,
    #[serde(skip)]
    deals: u64,
}

impl EngineRow {
    fn of(standing: &Standing) -> Self {
        let (lead, adjusted) = (standing.lead.mean(POINT), standing.adjusted.mean(POINT));
        let seats = standing.seats as f64 / standing.games as f64;
        let wins = standing.wins.share(WIN, 1.0 / seats);
        let place = (standing.places.groups() > 0).then(|| standing.places.mean(PLACE));
        let elo = elo(wins, seats);
        Self {
            name: standing.name.clone(),
            place: place.map(|it| Place { place: it.value, place_ci95: it.ci95 }),
            lead: lead.value,
            lead_ci95: lead.ci95,
            adjusted_lead: adjusted.value,
            adjusted_lead_ci95: adjusted.ci95,
            win_share: wins.value,
            win_share_ci95: wins.ci95,
            elo: elo.map(|elo| elo.value),
            elo_ci95: elo.and_then(|elo| elo.ci95),
            forfeits: standing.forfeits,
        }
    }

    fn cells(&self) -> [String; 7] {
        let percent = self.win_share_ci95.map(|ci95| 100.0 * ci95);
        [
            self.name.clone(),
            self.place
                .map_or(String::new(), |it| within(format!("{:.3}", it.place), it.place_ci95, 3)),
            within(format!("{:+.2}", self.lead), self.lead_ci95, 2),
            within(format!("{:+.2}", self.adjusted_lead), self.adjusted_lead_ci95, 2),
            within(format!("{:.1}", 100.0 * self.win_share), percent, 1),
            within(self.elo.map_or("-".into(), |elo| format!("{elo:+.0}")), self.elo_ci95, 0),
            self.forfeits.to_string(),
        ]
    }
}

impl Summary {
    /// `sprt` tests the first engine.
    pub fn of(tally: &Tally, sprt: Option<Sprt>) -> Self {
        let standings = tally.standings();
        let sprt = sprt.zip(standings.first()).map(|(sprt, first)| {
            let llr = sprt.llr(&first.whole_deals);
            Test { llr, verdict: sprt.verdict(llr), sprt, deals: first.whole_deals.groups() }
        });
        let engines = standings.into_iter().map(EngineRow::of).collect();
        let endings = tally.endings.clone();
        Self { games: tally.games(), deals: tally.deals(), engines, endings, sprt }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }

    /// What the first engine gains: places where they count, and else its adjusted lead.
    pub fn first_merit(&self) -> Option<Estimate> {
        let first = self.engines.first()?;
        let lead = Estimate { value: first.adjusted_lead, ci95: first.adjusted_lead_ci95 };
        Some(first.place.map_or(lead, |it| Estimate { value: 2.5 - it.place, ci95: it.place_ci95 }))
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|test| test.verdict != Verdict::Open)
    }

    fn table(&self) -> Table {
        let figures =
            ["place", "lead", "adjusted lead", "wins %", "Elo", "forfeits"].map(Column::Figure);
        let columns = [Column::Text("engine")].into_iter().chain(figures).collect();
        let rows = self.engines.iter().map(|row| (None, row.cells().into())).collect();
        Table { columns, rows, gap: 3 }.trimmed()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table().fmt(f)?;
        write!(f, "\n{} in {}", counted(self.games, "game"), counted(self.deals, "deal"))?;
        for (index, (ending, &games)) in self.endings.iter().enumerate() {
            let percent = 100.0 * games as f64 / self.games as f64;
            write!(f, "{} {percent:.1}% {ending}", if index == 0 { ":" } else { "," })?;
        }
        let Some(Test { llr, verdict, sprt, deals }) = &self.sprt else { return Ok(()) };
        let ([elo0, elo1], [lower, upper]) = (sprt.elos(), sprt.bounds());
        let deals = counted(*deals, "whole deal");
        write!(
            f,
            "\nSPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}) after {deals}, "
        )?;
        f.write_str(match verdict {
            Verdict::H0 => "H0 accepted",
            Verdict::H1 => "H1 accepted",
            Verdict::Open => "still open",
        })
    }
}
