//! Adding games up, with the deal as the unit. The order in which they come has no effect.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Rotation;
use super::score::{self, ScoreError, SeatScore};
use crate::analysis::{Fingerprint, player, possible_lead};
use crate::game::Seat;
use crate::record::Record;
use crate::stats::{Possible, Sample};

/// It keeps a few numbers for each game and deal, and no turns.
#[derive(Default)]
pub struct Tally {
    standings: Vec<Standing>,
    indices: HashMap<String, usize>,
    deals: HashMap<u64, DealScore>,
    /// Every game that was added, repeats too.
    fingerprints: HashSet<u64>,
    /// For each game without dice, the earliest deal that has it, which is the one that it counts in.
    homes: HashMap<u64, Home>,
    repeats: u64,
    /// How many games ended in each way.
    pub endings: BTreeMap<&'static str, u64>,
}

#[derive(Default)]
pub struct Standing {
    pub name: String,
    /// Its place on the command line of the match, from 1.
    rank: usize,
    pub games: u64,
    pub seats: u64,
    pub forfeits: u64,
    /// The leads that its games could have come to.
    pub leads: Option<Possible>,
    pub lead: Sample,
    pub adjusted: Sample,
    pub wins: Sample,
    /// Of the deals whose rules count them.
    pub places: Sample,
    /// The merit in each deal of which all games are in: what SPRT tests.
    pub whole_deals: Sample,
}

/// The deal of a game. Earlier rounds sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Home {
    round: Option<u64>,
    deal: u64,
    /// Whether the record lacks a `Round` such as 17.2, and so promises no further games.
    single: bool,
}

#[derive(Default)]
struct DealScore {
    games: usize,
    single: bool,
    /// Each with the index of its standing.
    scores: Vec<(usize, SeatScore)>,
}

impl DealScore {
    fn is_whole(&self) -> bool {
        let rotation = match self.scores[..] {
            [(_, one), (_, other)] if one.seats == other.seats => Rotation::TwoAgainstTwo,
            _ => Rotation::OneAgainstThree,
        };
        self.single || self.games.is_multiple_of(rotation.games_per_round())
    }

    /// Adds a game, as the score of each seat with the index of its standing.
    fn give(&mut self, seats: &[(usize, SeatScore)], single: bool) {
        self.games += 1;
        self.single = single;
        for &(engine, score) in seats {
            match self.scores.iter_mut().find(|(known, _)| *known == engine) {
                Some((_, sum)) => *sum += score,
                None => self.scores.push((engine, score)),
            }
        }
    }

    /// Takes back a game that was added.
    fn take(&mut self, seats: &[(usize, SeatScore)]) {
        self.games -= 1;
        for (engine, sum) in &mut self.scores {
            seats.iter().filter(|(known, _)| known == engine).for_each(|&(_, score)| *sum -= score);
        }
        self.scores.retain(|(_, sum)| sum.seats > 0);
    }

    /// Adds it to the standings or takes it out of them.
    fn post(&self, standings: &mut [Standing], entry: fn(&mut Sample, i64, u32)) {
        for &(index, score @ SeatScore { seats, lead, adjusted, wins, places }) in &self.scores {
            let standing = &mut standings[index];
            entry(&mut standing.lead, lead, seats);
            entry(&mut standing.adjusted, adjusted, seats);
            entry(&mut standing.wins, wins, seats);
            if places > 0 {
                entry(&mut standing.places, places, seats);
            }
            if self.is_whole() {
                entry(&mut standing.whole_deals, 12 * score.merit() / i64::from(seats), 1);
            }
        }
    }
}

impl Home {
    fn of(record: &Record, fingerprint: Fingerprint) -> Self {
        let tag = record.deal().and(record.tags.get("Round"));
        Self {
            round: tag.and_then(|tag| tag.split('.').next()?.trim().parse().ok()),
            deal: record.deal().unwrap_or(fingerprint.game),
            single: tag.is_none_or(|tag| !tag.contains('.')),
        }
    }
}

/// Where the record does not say, an engine that is alone against three is the first.
fn rank(record: &Record, seat: usize) -> usize {
    let stated = record.tags.get("Entrants").and_then(|tag| tag.split(' ').nth(seat)?.parse().ok());
    let names = score::names(record);
    stated.unwrap_or(names.iter().filter(|&&name| name == names[seat]).count())
}

impl Tally {
    /// Counts a finished or forfeited game, unless it is counted already or repeats one that is.
    pub fn add(&mut self, record: &Record) -> Result<(), ScoreError> {
        let scores = score::scores(record)?;
        let fingerprint = Fingerprint::of(record);
        if !self.fingerprints.insert(fingerprint.game) {
            return Ok(());
        }
        let engines = Seat::ALL.map(|seat| {
            player(record, seat).map(|name| self.enrol(name, rank(record, seat.index())))
        });
        let seats = Vec::from_iter(
            engines.iter().zip(scores).filter_map(|(it, score)| Some(((*it)?, score))),
        );
        let home = Home::of(record, fingerprint);
        match self.homes.get(&fingerprint.trial).copied() {
            None => self.enter(record, engines),
            Some(earlier) => {
                self.repeats += 1;
                if earlier <= home {
                    return Ok(());
                }
                self.change(earlier.deal, |deal| deal.take(&seats));
            }
        }
        if fingerprint.trial != fingerprint.game {
            self.homes.insert(fingerprint.trial, home);
        }
        self.change(home.deal, |deal| deal.give(&seats, home.single));
        Ok(())
    }

    /// Changes a deal, and the standings with it.
    fn change(&mut self, key: u64, change: impl FnOnce(&mut DealScore)) {
        let mut deal = self.deals.remove(&key).unwrap_or_default();
        deal.post(&mut self.standings, Sample::remove);
        change(&mut deal);
        deal.post(&mut self.standings, Sample::add);
        self.deals.extend((deal.games > 0).then_some((key, deal)));
    }

    /// Counts the game for its engines. A seat with no name has none.
    fn enter(&mut self, record: &Record, engines: [Option<usize>; 4]) {
        *self.endings.entry(record.termination()).or_default() += 1;
        let forfeits =
            Vec::from_iter(record.timeouts().chain(record.forfeit.as_ref().map(|it| it.seat)));
        for (seat, engine) in Seat::ALL.into_iter().zip(engines) {
            let Some(standing) = engine.map(|index| &mut self.standings[index]) else { continue };
            standing.seats += 1;
            standing.games += u64::from(!engines[..seat.index()].contains(&engine));
            standing.forfeits += u64::from(forfeits.contains(&seat));
            let possible = possible_lead(record.game.start(), seat);
            standing.leads = Some(standing.leads.map_or(possible, |known| known.or(possible)));
        }
    }

    /// The index of an engine's standing, which is new if the name is.
    pub fn enrol(&mut self, name: &str, rank: usize) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.to_owned(), self.standings.len());
            self.standings.push(Standing { name: name.to_owned(), rank, ..Standing::default() });
            self.standings.len() - 1
        })
    }

    /// Those that count.
    pub fn games(&self) -> u64 {
        self.fingerprints.len() as u64 - self.repeats
    }

    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    pub fn deals(&self) -> u64 {
        self.deals.len() as u64
    }

    /// In the order in which the engines entered the match.
    pub fn standings(&self) -> Vec<&Standing> {
        let mut standings: Vec<_> = self.standings.iter().collect();
        standings.sort_by_key(|standing| standing.rank);
        standings
    }
}
