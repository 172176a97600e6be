//! The result of a match, as JSON and as a table.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::score::{PLACE, POINT, WIN};
use super::tally::{Standing, Tally};
use crate::notation::counted;
use crate::render::table::{Column, Table};
use crate::stats::{Bounded, Possible, Sample, Sprt, Verdict, elo};

#[derive(Serialize)]
pub struct Summary {
    games: u64,
    deals: u64,
    repeats: u64,
    engines: Vec<EngineRow>,
    endings: BTreeMap<&'static str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
}

struct EngineRow {
    name: String,
    place: Option<Bounded>,
    lead: Bounded,
    adjusted_lead: Bounded,
    win_share: Bounded,
    elo: Option<Bounded>,
    forfeits: u64,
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
        let leads = standing.leads.unwrap_or(Possible::ANYTHING);
        let seats = standing.seats as f64 / standing.games.max(1) as f64;
        let most_wins = 1.0 / seats.max(1.0);
        let wins = standing.wins.unless_flat(standing.wins.share(WIN, most_wins));
        let mean = |sample: &Sample, one| sample.unless_flat(sample.mean(one));
        // The seats of one engine cannot all come first.
        let places = match standing.places.groups() == standing.lead.groups() {
            true => Possible((1.0 + seats) / 2.0, (9.0 - seats) / 2.0),
            false => Possible::PLACE,
        };
        let has_places = standing.places.groups() > 0;
        Self {
            name: standing.name.clone(),
            place: has_places.then(|| mean(&standing.places, PLACE).within(places)),
            lead: mean(&standing.lead, POINT).within(leads),
            adjusted_lead: mean(&standing.adjusted, POINT).within(leads),
            win_share: wins.within(Possible(0.0, most_wins)),
            elo: elo(wins, seats).map(|elo| elo.within(Possible::ANYTHING)),
            forfeits: standing.forfeits,
        }
    }

    fn cells(&self) -> [String; 7] {
        [
            self.name.clone(),
            self.place.map_or(String::new(), |place| format!("{place:.3}")),
            format!("{:+.2}", self.lead),
            format!("{:+.2}", self.adjusted_lead),
            format!("{:.1}", self.win_share.percent()),
            self.elo.map_or("-".into(), |elo| format!("{elo:+.0}")),
            self.forfeits.to_string(),
        ]
    }
}

impl Serialize for EngineRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_map(None)?;
        row.serialize_entry("name", &self.name)?;
        let place = self.place.map(|place| ("place", place));
        let others = [
            ("lead", self.lead),
            ("adjusted_lead", self.adjusted_lead),
            ("win_share", self.win_share),
        ];
        for (name, mean) in place.into_iter().chain(others) {
            row.serialize_entry(name, &mean.value)?;
            row.serialize_entry(&format!("{name}_ci95"), &mean.ci95)?;
            row.serialize_entry(&format!("{name}_interval"), &mean.interval)?;
        }
        row.serialize_entry("elo", &self.elo.map(|elo| elo.value))?;
        row.serialize_entry("elo_ci95", &self.elo.and_then(|elo| elo.ci95))?;
        row.serialize_entry("forfeits", &self.forfeits)?;
        row.end()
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
        Self {
            games: tally.games(),
            deals: tally.deals(),
            repeats: tally.repeats(),
            engines,
            endings,
            sprt,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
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
        if self.repeats > 0 {
            write!(f, "\nNot counted: {} of those games", counted(self.repeats, "repeat"))?;
        }
        let Some(Test { llr, verdict, sprt, deals }) = &self.sprt else { return Ok(()) };
        let [elo0, elo1] = sprt.elos();
        let [lower, upper] = sprt.bounds();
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
