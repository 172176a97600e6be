//! What each player did over all the games of a file.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::report::{GameReport, short_name};
use super::table::Column::{Figure, Text};
use super::table::Table;
use crate::analysis::{Account, Fingerprint, player, possible_lead};
use crate::game::Seat;
use crate::stats::{Bounded, ONE, Possible, Sample, fixed};

/// Any further names are counted together, so that memory stays small.
const MOST_PLAYERS: usize = 1000;
const OTHERS: &str = "(others)";

/// A seat with no name is nobody's, and a game that comes again counts once.
#[derive(Default)]
pub struct Players {
    /// By name. Games that count places are kept apart, since their losses are in another unit.
    sums: BTreeMap<(String, bool), Sums>,
    trials: HashSet<u64>,
}

/// The games of a deal share their dice, so together they are one group of each sample. So is a
/// game that belongs to no deal.
#[derive(Default)]
struct Sums {
    games: u64,
    unforced: u64,
    errors: [u64; 3],
    /// The loss, the luck, the lead without it, and the place.
    samples: [Sample; 4],
    /// The leads that the games could have come to.
    leads: Option<Possible>,
    /// What each deal has put in them: a total and a count.
    deals: HashMap<u64, [(i64, u32); 4]>,
}

pub struct PlayerStanding<'a> {
    pub name: &'a str,
    pub games: u64,
    pub unforced: u64,
    pub errors: [u64; 3],
    /// Per unforced turn, if there was one.
    pub loss: Option<Bounded>,
    /// Per seat and game, as is the lead.
    pub luck: Bounded,
    pub adjusted_lead: Bounded,
    pub place: Option<Bounded>,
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

    fn standing<'a>(&self, name: &'a str, counts_places: bool) -> PlayerStanding<'a> {
        let [loss, luck, adjusted_lead, place] = self.samples.map(|sample| sample.mean(ONE));
        let leads = self.leads.unwrap_or(Possible::ANYTHING);
        let most_loss = if counts_places { Possible::PLACE } else { leads }.width();
        PlayerStanding {
            name,
            games: self.games,
            unforced: self.unforced,
            errors: self.errors,
            loss: (self.unforced > 0).then(|| loss.within(Possible(0.0, most_loss))),
            luck: luck.within(Possible(-leads.width(), leads.width())),
            adjusted_lead: adjusted_lead.within(leads),
            place: counts_places.then(|| place.within(Possible::PLACE)),
        }
    }
}

impl Players {
    /// Says whether the game is a new one.
    pub fn add(&mut self, GameReport { record, review, .. }: &GameReport<'_>) -> bool {
        if !self.trials.insert(Fingerprint::of(record).trial) {
            return false;
        }
        let mut accounts = BTreeMap::<_, Vec<_>>::new();
        let key = |name: &str| (name.to_owned(), review.variant.rules().counts_places);
        for seat in Seat::ALL {
            let Some(name) = player(record, seat) else { continue };
            let has_room = self.sums.len() < MOST_PLAYERS || self.sums.contains_key(&key(name));
            let name = if has_room { name } else { OTHERS };
            let leads = &mut self.sums.entry(key(name)).or_default().leads;
            let possible = possible_lead(record.game.start(), seat);
            *leads = Some(leads.map_or(possible, |known| known.or(possible)));
            accounts.entry(name).or_default().push(review.account(seat));
        }
        for (name, seats) in accounts {
            self.sums.entry(key(name)).or_default().add(&seats, record.deal());
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// Whether any figure of the [table](Self::table) has an interval.
    pub fn has_intervals(&self) -> bool {
        self.standings().iter().any(|it| {
            let luck = Some(it.luck).filter(|luck| luck.value != 0.0);
            let figures = [it.loss, luck, it.place.or(Some(it.adjusted_lead))];
            figures
                .into_iter()
                .flatten()
                .any(|figure| figure.ci95.is_some() || figure.interval.is_some())
        })
    }

    /// The least loss first.
    pub fn standings(&self) -> Vec<PlayerStanding<'_>> {
        let standings = self.sums.iter().map(|((name, places), sums)| sums.standing(name, *places));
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
            let points = |mean: Bounded| format!("{mean:+.2}");
            let [inaccuracies, mistakes, blunders] = standing.errors.map(|count| count.to_string());
            let cells = [
                standing.games.to_string(),
                standing.place.map_or(String::new(), |place| format!("{place:.2}")),
                if has_luck { points(standing.luck) } else { String::new() },
                if standing.place.is_none() {
                    points(standing.adjusted_lead)
                } else {
                    String::new()
                },
                standing.loss.map_or("-".to_owned(), |loss| format!("{loss:.3}")),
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
