//! The report on one player's games: for a terminal, a page and JSON.

use std::cmp::Ordering;
use std::fmt;

use maud::{Markup, html};
use serde_json::{Value, json};

use super::json::{figure, put};
use super::report::short_name;
use super::table::Column::{Figure, Text};
use super::table::Table;
use crate::analysis::{Finding, Insights, Phase, ReasonKind, Slice, Weakness};
use crate::notation::counted;
use crate::stats::Bounded;

/// The characters of the longest bar in a terminal.
const BAR_LENGTH: f64 = 20.0;

/// `Display` writes it for a terminal.
pub struct InsightsReport<'a> {
    pub player: &'a str,
    pub counts_places: bool,
    pub insights: &'a Insights,
}

struct Row {
    /// What the rows of its group are told apart by.
    group: &'static str,
    name: String,
    turns: u64,
    loss: Bounded,
}

fn reason_in_words(kind: ReasonKind) -> &'static str {
    match kind {
        ReasonKind::PieceLeft => "leaving pieces to be taken",
        ReasonKind::KingExposed => "exposing the king to two rivals",
        ReasonKind::KingChased => "letting the king be chased",
        ReasonKind::Trade => "bad trades",
        ReasonKind::GiftToRival => "letting rivals score",
        ReasonKind::MissedCapture => "missing captures",
        ReasonKind::MissedChecks => "missing double checks",
        ReasonKind::MissedPromotion => "missing promotions",
        ReasonKind::MissedTriumph => "missing triumphs",
        ReasonKind::MissedThreat => "missing threats",
        ReasonKind::EarlyEnd => "letting the game end too soon",
        ReasonKind::MissedClaim => "not claiming a win",
        ReasonKind::MissedResignation => "playing on too long",
        ReasonKind::Resignation => "resigning too soon",
        ReasonKind::None => "no short reason",
    }
}

/// Its group, and words that follow "turns".
fn slice_in_words(slice: Slice) -> (&'static str, String) {
    match slice {
        Slice::Phase(Phase::Opening) => ("phase", "in the opening".to_owned()),
        Slice::Phase(Phase::Middle) => ("phase", "in the middle game".to_owned()),
        Slice::Phase(Phase::Ending) => ("phase", "in the ending".to_owned()),
        Slice::Seat(seat) => ("seat", format!("as {}", seat.name())),
        Slice::Rivals(Ordering::Less) => ("rating", "against lower ratings".to_owned()),
        Slice::Rivals(Ordering::Equal) => ("rating", "against like ratings".to_owned()),
        Slice::Rivals(Ordering::Greater) => ("rating", "against higher ratings".to_owned()),
        Slice::Clock(Some(10)) => ("time left", "with under 10 s left".to_owned()),
        Slice::Clock(Some(seconds)) => ("time left", format!("with 10 to {seconds} s left")),
        Slice::Clock(None) => ("time left", "with more time left".to_owned()),
    }
}

impl InsightsReport<'_> {
    fn unit(&self) -> &'static str {
        if self.counts_places { "places" } else { "points" }
    }

    fn title(&self) -> String {
        let games = counted(self.insights.games, "game");
        let kind = if self.counts_places { " of modern" } else { "" };
        format!("Where {} loses most, over {games}{kind}", short_name(self.player))
    }

    fn legend(&self) -> String {
        format!(
            "Losses are in {} a turn, with 95% intervals where there are games enough. A reason's loss is spread over all turns.",
            self.unit()
        )
    }

    fn rows(&self) -> Vec<Row> {
        let row = |(group, name), turns, loss| Row { group, name, turns, loss };
        let reasons = self.insights.by_reason().into_iter();
        let reasons = reasons.map(|(kind, turns, loss)| {
            row(("reason", reason_in_words(kind).to_owned()), turns, loss)
        });
        let slices = self
            .insights
            .by_slice()
            .map(|(slice, turns, loss)| row(slice_in_words(slice), turns, loss));
        let months = self.insights.by_month();
        let months = months.map(|((year, month), turns, loss)| {
            row(("month", format!("{year}-{month:02}")), turns, loss)
        });
        reasons.chain(slices).chain(months).collect()
    }

    fn sentence(&self, &Finding { weakness, cost }: &Finding) -> String {
        let cost = format!("{cost:.2} {}", self.unit());
        let capital = |words: &str| words[..1].to_uppercase() + &words[1..];
        match weakness {
            Weakness::Reason(kind) => {
                format!(
                    "{}: {cost} a game more than the others lose by it.",
                    capital(reason_in_words(kind))
                )
            }
            Weakness::Slice(slice) => {
                format!(
                    "Turns {}: {cost} a game more than at the level of the other turns.",
                    slice_in_words(slice).1
                )
            }
            Weakness::Common(kind) => format!("{}: {cost} a game.", capital(reason_in_words(kind))),
        }
    }

    fn advice(&self) -> Vec<String> {
        self.insights.findings().iter().map(|finding| self.sentence(finding)).collect()
    }

    pub fn json(&self) -> Value {
        let finding = |finding: &Finding| {
            let (group, name) = match finding.weakness {
                Weakness::Reason(kind) | Weakness::Common(kind) => {
                    ("reason", reason_in_words(kind).to_owned())
                }
                Weakness::Slice(slice) => slice_in_words(slice),
            };
            json!({ "by": group, "name": name, "cost": figure(finding.cost), "text": self.sentence(finding) })
        };
        let row = |Row { group, name, turns, loss }| {
            let mut row = json!({ "by": group, "name": name, "turns": turns });
            put(&mut row, "loss_per_turn", loss);
            row
        };
        json!({
            "player": self.player,
            "unit": self.unit(),
            "games": self.insights.games,
            "work_on": Value::from_iter(self.insights.findings().iter().map(finding)),
            "rows": Value::from_iter(self.rows().into_iter().map(row)),
        })
    }

    pub fn html(&self) -> Markup {
        let rows = self.rows();
        let advice = self.advice();
        html! {
            section.first.insights {
                h2 { (self.title()) }
                @if advice.is_empty() { p { (NOTHING_SURE) } } @else {
                    h3 { "To work on" }
                    ol { @for sentence in &advice { li { (sentence) } } }
                }
                @for group in rows.chunk_by(|a, b| a.group == b.group) {
                    @let longest = group.iter().map(|row| ends(row)[1]).fold(1e-9, f64::max);
                    @let share = |value: f64| format!("{:.1}%", 100.0 * value / longest);
                    h3 { "By " (group[0].group) }
                    @for row in group {
                        @let [low, high] = ends(row);
                        .measure {
                            span { (row.name) " " small.note { (counted(row.turns, "turn")) } } b { (format!("{:.3}", row.loss)) }
                            svg aria-hidden="true" height="12" {
                                rect height="12" width=(share(row.loss.value)) {}
                                line x1=(share(low)) x2=(share(high)) y1="6" y2="6" {}
                            }
                        }
                    }
                }
                p.note { (self.legend()) }
            }
        }
    }
}

const NOTHING_SURE: &str = "No pattern stands out from chance. More games may show one.";

fn ends(row: &Row) -> [f64; 2] {
    row.loss.interval.unwrap_or([row.loss.value; 2])
}

impl fmt::Display for InsightsReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        let advice = self.advice();
        writeln!(f, "{}", if advice.is_empty() { NOTHING_SURE } else { "To work on:" })?;
        (1..).zip(advice).try_for_each(|(rank, sentence)| writeln!(f, "{rank}. {sentence}"))?;
        let mut table =
            Table::new(&[Text("by"), Text(""), Figure("turns"), Figure("loss"), Text("")]);
        for group in self.rows().chunk_by(|a, b| a.group == b.group) {
            let longest = group.iter().map(|row| row.loss.value).fold(1e-9, f64::max);
            for (index, Row { group, name, turns, loss }) in group.iter().enumerate() {
                let bar = "█".repeat((BAR_LENGTH * loss.value / longest).round() as usize);
                let group = if index == 0 { group } else { "" };
                table.push(
                    None,
                    [group.to_owned(), name.clone(), turns.to_string(), format!("{loss:.3}"), bar],
                );
            }
        }
        writeln!(f, "\n{table}\n{}\n", self.legend())
    }
}
