//! What each player did over all the games of a file.

use std::collections::{BTreeMap, HashMap};

use super::report::{GameReport, short_name};
use super::table::Column::{Figure, Text};
use super::table::{Table, signed, within};
use crate::analysis::Account;
use crate::game::Seat;
use crate::stats::{Estimate, ONE, Sample, fixed};

/// Any further names are counted together, so that memory stays small.
const MOST_PLAYERS: usize = 1000;
const OTHERS: &str = "(others)";

/// By name. A seat with no name goes by its colour. Games that count places are kept apart, since
/// their losses are in another unit.
#[derive(Default)]
pub struct Players(BTreeMap<(String, bool), Sums>);

/// The games of a deal share their dice, so together they are one group of each sample. So is a
/// game that belongs to no deal.
#[derive(Default)]
struct Sums {
    games: u64,
    unforced: u64,
    errors: [u64; 3],
    /// The loss, the luck, the lead without it, and the place.
    samples: [Sample; 4],
    /// What each deal has put in them: a total and a count.
    deals: HashMap<u64, [(i64, u32); 4]>,
}

pub struct PlayerStanding<'a> {
    pub name: &'a str,
    pub games: u64,
    pub unforced: u64,
    pub errors: [u64; 3],
    /// Per unforced turn, if there was one.
    pub loss: Option<Estimate>,
    /// Per seat and game, as is the lead.
    pub luck: Estimate,
    pub adjusted_lead: Estimate,
    pub place: Option<Estimate>,
}

impl Sums {
    fn add(&mut self, seats: &[Account], deal: Option<u64>) {
        let total = |part: fn(&Account) -> f32| fixed(seats.iter().map(part).sum());
        let unforced = seats.iter().map(|account| account.unforced).sum();
        let game = [
            (total(|account| account.loss), unforced),
            (total(|account| account.luck), seats.len() as u32),
            (total(Account::adjusted_lead), seats.len() as u32),
            (total(|account| account.place.unwrap_or(0.0)), seats.len() as u32),
        ];
        let mut alone = Default::default();
        let groups = deal.map_or(&mut alone, |deal| self.deals.entry(deal).or_default());
        for ((sample, group), (total, count)) in self.samples.iter_mut().zip(groups).zip(game) {
            if group.1 > 0 {
                sample.remove(group.0, group.1);
            }
            *group = (group.0 + total, group.1 + count);
            if group.1 > 0 {
                sample.add(group.0, group.1);
            }
        }
        self.games += 1;
        self.unforced += u64::from(unforced);
        for account in seats {
            (0..3).for_each(|class| self.errors[class] += u64::from(account.errors[class]));
        }
    }
}

impl Players {
    pub fn add(&mut self, report: &GameReport<'_>) {
        let mut accounts = BTreeMap::<_, Vec<_>>::new();
        let key = |name: &str| (name.to_owned(), report.review.variant.rules().counts_places);
        for seat in Seat::ALL {
            let name = report.record.name(seat).filter(|name| !name.is_empty());
            let name = name.unwrap_or(seat.name());
            let has_room = self.0.len() < MOST_PLAYERS || self.0.contains_key(&key(name));
            let name = if has_room { name } else { OTHERS };
            self.0.entry(key(name)).or_default();
            accounts.entry(name).or_default().push(report.review.account(seat));
        }
        for (name, seats) in accounts {
            self.0.entry(key(name)).or_default().add(&seats, report.record.deal());
        }
    }

    /// The least loss first.
    pub fn standings(&self) -> Vec<PlayerStanding<'_>> {
        let standings = self.0.iter().map(
            |((name, counts_places), &Sums { games, unforced, errors, samples, .. })| {
                let [loss, luck, adjusted_lead, place] = samples.map(|sample| sample.mean(ONE));
                let loss = (unforced > 0).then_some(loss);
                PlayerStanding {
                    name,
                    games,
                    unforced,
                    errors,
                    loss,
                    luck,
                    adjusted_lead,
                    place: counts_places.then_some(place),
                }
            },
        );
        let mut standings: Vec<_> = standings.collect();
        let loss =
            |standing: &PlayerStanding<'_>| standing.loss.map_or(f64::MAX, |loss| loss.value);
        standings.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
        standings
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new(&[
            Figure("games"),
            Figure("place"),
            Figure("luck"),
            Figure("without luck"),
            Figure("loss a turn"),
            Figure("?!"),
            Figure("?"),
            Figure("??"),
            Text("player"),
        ]);
        let standings = self.standings();
        let has_luck = standings.iter().any(|standing| standing.luck.value != 0.0);
        for standing in standings {
            let points = |estimate: Estimate| within(signed(estimate.value), estimate.ci95, 2);
            let loss = |loss: Estimate| within(format!("{:.3}", loss.value), loss.ci95, 3);
            let [inaccuracies, mistakes, blunders] = standing.errors.map(|count| count.to_string());
            let cells = [
                standing.games.to_string(),
                standing
                    .place
                    .map_or(String::new(), |it| within(format!("{:.2}", it.value), it.ci95, 2)),
                if has_luck { points(standing.luck) } else { String::new() },
                if standing.place.is_none() {
                    points(standing.adjusted_lead)
                } else {
                    String::new()
                },
                standing.loss.map_or("-".to_owned(), loss),
                inaccuracies,
                mistakes,
                blunders,
                short_name(standing.name),
            ];
            table.push(None, cells);
        }
        table.trimmed()
    }
}
