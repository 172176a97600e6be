//! The games of a match, and the tags that tie a record to its place among them.

use super::deal::Deal;
use super::{Entrant, Finished, Halt, Openings, Referee, Rotation};
use crate::analysis::luck;
use crate::eval::Model;
use crate::game::{Roll, Seat};
use crate::notation::Quoted;
use crate::record::{Record, Tags};
use crate::search::OnePly;

/// One game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    /// From 1.
    pub round: u32,
    /// From 0; a record counts from 1.
    pub game: usize,
}

/// Everything that decides the games, so that each depends on nothing but its [`Fixture`].
pub struct Match {
    pub entrants: Vec<Entrant>,
    pub rotation: Rotation,
    pub openings: Openings,
    pub srand: u64,
    pub event: Option<String>,
    pub site: Option<String>,
    /// It measures the luck.
    pub judge: Model,
}

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("its Round tag names no game of the match")]
    Round,
    #[error("its {0} tag is {1}, where the match has {2}")]
    Tag(String, Quoted, Quoted),
    #[error("its variant or its opening differs")]
    Start,
    #[error("it is not finished, or no * ends it")]
    Unfinished,
}

impl Match {
    fn deal(&self, fixture: Fixture) -> Deal {
        Deal { srand: self.srand, round: fixture.round }
    }

    /// The tags that are known before the game is played.
    pub(super) fn tags(&self, fixture: Fixture) -> Tags {
        let seats = self.rotation.table(self.deal(fixture), fixture.game);
        let mut tags = Tags::default();
        tags.set("Round", &format!("{}.{}", fixture.round, fixture.game + 1));
        tags.set("Srand", &self.srand.to_string());
        for seat in Seat::ALL {
            tags.set(seat.name(), &self.entrants[seats[seat.index()]].name);
        }
        tags.set("Entrants", &seats.map(|index| (index + 1).to_string()).join(" "));
        let conditions: Vec<_> = self.entrants.iter().map(Entrant::to_string).collect();
        tags.set("Conditions", &conditions.join("; "));
        for (name, value) in [("Event", &self.event), ("Site", &self.site)] {
            value.iter().for_each(|value| tags.set(name, value));
        }
        tags
    }

    pub fn play(
        &self,
        fixture: Fixture,
        referee: &mut Referee,
        one_ply: &mut OnePly,
    ) -> Result<Finished, Halt> {
        let deal = self.deal(fixture);
        let seats = self.rotation.table(deal, fixture.game);
        let mut finished = referee.play(deal, self.openings.start(deal), seats)?;
        let record = &mut finished.record;
        record.tags = self.tags(fixture);
        record.tags.set("Luck", &luck_tag(record, one_ply));
        record.tags.set("Judge", &self.judge.name(self.openings.variant));
        Ok(finished)
    }

    /// Which game of this match a record is.
    pub fn identify(&self, record: &Record) -> Result<Fixture, Mismatch> {
        let fixture = record.tags.get("Round").and_then(|tag| {
            let (round, game) = tag.split_once('.')?;
            Some(Fixture {
                round: round.parse().ok()?,
                game: game.parse::<usize>().ok()?.checked_sub(1)?,
            })
        });
        let exists = |it: &Fixture| it.round > 0 && it.game < self.rotation.games_per_round();
        let fixture = fixture.filter(exists).ok_or(Mismatch::Round)?;
        for (name, expected) in self.tags(fixture).iter() {
            let found = record.tags.get(name).unwrap_or_default();
            if found != expected {
                let (found, expected) = difference(found, expected);
                return Err(Mismatch::Tag(name.to_owned(), found, expected));
            }
        }
        if *record.game.start() != self.openings.start(self.deal(fixture)) {
            return Err(Mismatch::Start);
        }
        Ok(fixture)
    }
}

/// Two values, quoted from close enough to where they differ for that to show.
fn difference(one: &str, other: &str) -> (Quoted, Quoted) {
    let common = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let quote = |text: &str| match common.saturating_sub(30) {
        0 => Quoted::new(text),
        skip => Quoted::new(&"…".chars().chain(text.chars().skip(skip)).collect::<String>()),
    };
    (quote(one), quote(other))
}

/// Four numbers with three decimals, which add up to exactly zero, as leads do.
fn luck_tag(record: &Record, one_ply: &mut OnePly) -> String {
    // A seat that forfeits has seen its roll, so leaving that roll out would bias the sum.
    let last = luck::of_roll(one_ply, record.game.position(), Roll::of(record.pending));
    let played = luck::of_game(one_ply, &record.game);
    let [red, blue, yellow] =
        [0, 1, 2].map(|seat| (1e3 * (played[seat] + last[seat])).round() as i32);
    let thousandths = [red, blue, yellow, -(red + blue + yellow)];
    thousandths.map(|luck| format!("{:.3}", f64::from(luck) / 1e3)).join(" ")
}
