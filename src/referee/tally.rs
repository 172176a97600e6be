//! Adding games up, with the deal as the unit. The order in which they come has no effect.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Rotation;
use super::score::{self, ScoreError, SeatScore};
use crate::record::Record;
use crate::stats::Sample;

/// It keeps a few numbers for each game and deal, and no turns.
#[derive(Default)]
pub struct Tally {
    standings: Vec<Standing>,
    indices: HashMap<String, usize>,
    deals: HashMap<u64, DealScore>,
    fingerprints: HashSet<u64>,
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
    pub lead: Sample,
    pub adjusted: Sample,
    pub wins: Sample,
    /// Of the deals whose rules count them.
    pub places: Sample,
    /// The merit in each deal of which all games are in: what SPRT tests.
    pub whole_deals: Sample,
}

#[derive(Default)]
struct DealScore {
    games: usize,
    /// Whether its records lack a `Round` such as 17.2, and so promise no further games.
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

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same for two records of one game, whatever their comments.
fn fingerprint(record: &Record) -> u64 {
    let turns: Vec<_> = record.game.turns().iter().map(|it| (it.dice, it.turn)).collect();
    let place = ["Srand", "Round"].map(|name| record.tags.get(name));
    let forfeit = record.forfeit.as_ref().map(|forfeit| forfeit.seat);
    hash((score::names(record), place, record.game.start().key(), turns, forfeit))
}

/// Where the record does not say, an engine that is alone against three is the first.
fn rank(record: &Record, seat: usize) -> usize {
    let stated = record.tags.get("Entrants").and_then(|tag| tag.split(' ').nth(seat)?.parse().ok());
    let names = score::names(record);
    stated.unwrap_or(names.iter().filter(|&&name| name == names[seat]).count())
}

impl Tally {
    /// Counts a finished or forfeited game, unless it is counted already.
    pub fn add(&mut self, record: &Record) -> Result<(), ScoreError> {
        let (scores, fingerprint) = (score::scores(record)?, fingerprint(record));
        if !self.fingerprints.insert(fingerprint) {
            return Ok(());
        }
        *self.endings.entry(record.termination()).or_default() += 1;
        let engines = self.enter(record);
        let key = record.deal();
        let deal = self.deals.entry(key.unwrap_or(fingerprint)).or_default();
        deal.post(&mut self.standings, Sample::remove);
        deal.games += 1;
        deal.single = key.is_none() || record.tags.get("Round").is_some_and(|it| !it.contains('.'));
        for (engine, score) in engines.into_iter().zip(scores) {
            match deal.scores.iter_mut().find(|(known, _)| *known == engine) {
                Some((_, sum)) => *sum += score,
                None => deal.scores.push((engine, score)),
            }
        }
        deal.post(&mut self.standings, Sample::add);
        Ok(())
    }

    /// Counts the game for its engines, and gives the index of each seat's standing.
    fn enter(&mut self, record: &Record) -> [usize; 4] {
        let names = score::names(record);
        let engines = std::array::from_fn(|seat| self.enrol(names[seat], rank(record, seat)));
        for (seat, &engine) in engines.iter().enumerate() {
            self.standings[engine].seats += 1;
            self.standings[engine].games += u64::from(!engines[..seat].contains(&engine));
        }
        for seat in record.timeouts().chain(record.forfeit.as_ref().map(|forfeit| forfeit.seat)) {
            self.standings[engines[seat.index()]].forfeits += 1;
        }
        engines
    }

    /// The index of an engine's standing, which is new if the name is.
    pub fn enrol(&mut self, name: &str, rank: usize) -> usize {
        self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.to_owned(), self.standings.len());
            self.standings.push(Standing { name: name.to_owned(), rank, ..Standing::default() });
            self.standings.len() - 1
        })
    }

    pub fn games(&self) -> u64 {
        self.fingerprints.len() as u64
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
