//! Where one player loses most, over many games. Its memory does not grow with them.
//!
//! Some parts of a game cost everybody more than others. So a weakness is looked for in the *excess*: a turn's
//! loss, less the mean loss of the other players in the same phase of the same game.

use std::collections::BTreeMap;

use super::{ReasonKind, Review, ReviewedTurn};
use crate::game::Seat;
use crate::record::Record;
use crate::stats::{Bounded, Estimate, ONE, Possible, Sample, fixed};

/// Some twenty patterns are looked at, so one is named only if it is this many times its 95% margin. Chance
/// alone then names one in about one report of fifty.
const SURENESS: f64 = 1.6;
/// No margin is trusted that rests on fewer games.
const LEAST_GAMES: u64 = 8;
const MOST_FINDINGS: usize = 3;
/// The latest so many are kept.
const MOST_MONTHS: usize = 120;
/// Ratings that differ by less count as level.
const RATING_GAP: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Opening,
    Middle,
    Ending,
}

/// Some of a player's turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slice {
    Phase(Phase),
    Seat(Seat),
    /// How the mean rating of the others compares with the player's own.
    Rivals(std::cmp::Ordering),
    /// Under so many seconds were left; with none, more than any of those.
    Clock(Option<u8>),
}

impl Slice {
    pub fn all() -> impl Iterator<Item = Self> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let phases = [Phase::Opening, Phase::Middle, Phase::Ending].map(Self::Phase).into_iter();
        let clocks = [Some(10), Some(30), None].map(Self::Clock);
        phases
            .chain(Seat::ALL.map(Self::Seat))
            .chain([Less, Equal, Greater].map(Self::Rivals))
            .chain(clocks)
    }

    fn is_sibling(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weakness {
    /// The player loses more by it than the others in the same games do.
    Reason(ReasonKind),
    /// The player loses more there than elsewhere.
    Slice(Slice),
    /// It is the player's costliest reason that is not named yet, though no costlier than for the others.
    Common(ReasonKind),
}

pub struct Finding {
    pub weakness: Weakness,
    /// What it costs in a game: beyond the usual, or for a common reason in all.
    pub cost: f64,
}

/// Each game is a group of each sample, and each turn with a choice an observation.
#[derive(Clone, Copy, Default)]
struct Sums {
    loss: Sample,
    excess: Sample,
    /// For a slice, the excess of the turns in its siblings.
    elsewhere: Sample,
    turns: u64,
}

#[derive(Default)]
pub struct Insights {
    pub games: u64,
    turns: u64,
    reasons: [Sums; ReasonKind::ALL.len()],
    slices: BTreeMap<Slice, Sums>,
    /// By year and month.
    months: BTreeMap<(u16, u8), Sums>,
}

/// A turn of the player's in which there was a choice.
struct Observed {
    loss: f32,
    excess: f32,
    reason: Option<ReasonKind>,
    slices: Vec<Slice>,
}

fn phase(turn: &ReviewedTurn) -> Phase {
    match turn.position.living().len() {
        27.. => Phase::Opening,
        13.. => Phase::Middle,
        _ => Phase::Ending,
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn add(sample: &mut Sample, values: impl Iterator<Item = f32>) -> u64 {
    let (total, count) = values.fold((0, 0), |(total, count), it| (total + fixed(it), count + 1));
    if count > 0 {
        sample.add(total, count);
    }
    count.into()
}

/// The value of `name=` in a comment of chess.com.
fn noted<'a>(record: &'a Record, turn: usize, name: &str) -> Option<&'a str> {
    record.comments.get(&turn)?.split(' ').find_map(|word| word.strip_prefix(name))
}

fn rivals(record: &Record, seat: Seat) -> Option<Slice> {
    let rating = |seat: Seat| {
        record.tags.get(&format!("{}Elo", seat.name()))?.parse::<u16>().ok().map(f32::from)
    };
    let gap = mean((1..4).filter_map(|steps| rating(seat.plus(steps))))? - rating(seat)?;
    Some(Slice::Rivals(if gap.abs() < RATING_GAP {
        std::cmp::Ordering::Equal
    } else {
        gap.total_cmp(&0.0)
    }))
}

fn clock(record: &Record, turn: &ReviewedTurn) -> Option<Slice> {
    let left: u64 = noted(record, turn.number, "clock=")?.parse().ok()?;
    Slice::all().find(|slice| matches!(slice, Slice::Clock(most) if most.is_none_or(|it| left < 1000 * u64::from(it))))
}

fn month(record: &Record) -> Option<(u16, u8)> {
    let read = |date: &str| {
        let mut parts = date.split(['.', '-']);
        let year = parts.next()?.parse().ok().filter(|year| (1000..10_000).contains(year))?;
        Some((year, parts.next()?.parse().ok().filter(|month| (1..=12).contains(month))?))
    };
    record.tags.get("Date").and_then(read).or_else(|| read(noted(record, 1, "date=")?))
}

impl Insights {
    /// Adds a game in which the player had these seats.
    pub fn add(&mut self, record: &Record, review: &Review, seats: &[Seat]) {
        let chosen = review.turns.iter().filter(|turn| !turn.verdict.forced);
        let (own, others): (Vec<_>, Vec<_>) = chosen.partition(|turn| seats.contains(&turn.seat()));
        let kind = |turn: &ReviewedTurn| review.reason(turn).map(|reason| reason.kind);
        let usual = [Phase::Opening, Phase::Middle, Phase::Ending].map(|each| {
            mean(others.iter().filter(|it| phase(it) == each).map(|it| it.verdict.loss))
                .unwrap_or(0.0)
        });
        let observe = |turn: &ReviewedTurn| {
            let certain = [Slice::Phase(phase(turn)), Slice::Seat(turn.seat())];
            let slices =
                certain.into_iter().chain(rivals(record, turn.seat())).chain(clock(record, turn));
            let loss = turn.verdict.loss;
            let excess = loss - usual[phase(turn) as usize];
            Observed { loss, excess, reason: kind(turn), slices: slices.collect() }
        };
        let own = Vec::from_iter(own.iter().map(observe));
        self.games += 1;
        self.turns += own.len() as u64;

        for (sums, reason) in self.reasons.iter_mut().zip(ReasonKind::ALL.map(Some)) {
            let loss = |turn: &Observed| if turn.reason == reason { turn.loss } else { 0.0 };
            let usual = mean(
                others.iter().map(|it| if kind(it) == reason { it.verdict.loss } else { 0.0 }),
            );
            add(&mut sums.loss, own.iter().map(loss));
            add(&mut sums.excess, own.iter().map(|turn| loss(turn) - usual.unwrap_or(0.0)));
            sums.turns += own.iter().filter(|turn| turn.reason == reason).count() as u64;
        }
        for slice in Slice::all() {
            let inside = || own.iter().filter(|turn| turn.slices.contains(&slice));
            let is_sibling = |&other: &Slice| other != slice && other.is_sibling(slice);
            let outside = own.iter().filter(|turn| turn.slices.iter().any(is_sibling));
            let sums = self.slices.entry(slice).or_default();
            sums.turns += add(&mut sums.loss, inside().map(|turn| turn.loss));
            add(&mut sums.excess, inside().map(|turn| turn.excess));
            add(&mut sums.elsewhere, outside.map(|turn| turn.excess));
        }
        if let Some(month) = month(record) {
            let sums = self.months.entry(month).or_default();
            sums.turns += add(&mut sums.loss, own.iter().map(|turn| turn.loss));
            if self.months.len() > MOST_MONTHS {
                self.months.pop_first();
            }
        }
    }

    fn row<T>((name, sums): (T, &Sums)) -> Option<(T, u64, Bounded)> {
        let loss = sums.loss.unless_flat(sums.loss.mean(ONE)).within(Possible(0.0, f64::INFINITY));
        (sums.turns > 0).then_some((name, sums.turns, loss))
    }

    /// Each with its turns, and what it adds to the mean loss of all turns. The costliest is first.
    pub fn by_reason(&self) -> Vec<(ReasonKind, u64, Bounded)> {
        let mut rows =
            Vec::from_iter(ReasonKind::ALL.into_iter().zip(&self.reasons).filter_map(Self::row));
        rows.sort_by(|a, b| b.2.value.total_cmp(&a.2.value));
        rows
    }

    /// Each with its turns, and their mean loss.
    pub fn by_slice(&self) -> impl Iterator<Item = (Slice, u64, Bounded)> {
        Slice::all().filter_map(|slice| Self::row((slice, self.slices.get(&slice)?)))
    }

    pub fn by_month(&self) -> impl Iterator<Item = ((u16, u8), u64, Bounded)> {
        self.months.iter().filter_map(|(&month, sums)| Self::row((month, sums)))
    }

    /// What to work on, the most costly first.
    pub fn findings(&self) -> Vec<Finding> {
        let estimate = |sample: &Sample| {
            let Estimate { value, ci95 } = sample.mean(ONE);
            Some((value, ci95.filter(|_| sample.groups() >= LEAST_GAMES)?))
        };
        let finding = |weakness, (value, margin): (f64, f64), turns: u64| {
            let cost = value * turns as f64 / self.games as f64;
            (value > SURENESS * margin).then_some(Finding { weakness, cost })
        };
        let reasons = || {
            ReasonKind::ALL
                .into_iter()
                .zip(&self.reasons)
                .filter(|(kind, _)| *kind != ReasonKind::None)
        };
        let of_reasons = reasons().filter_map(|(kind, sums)| {
            finding(Weakness::Reason(kind), estimate(&sums.excess)?, self.turns)
        });
        let of_slices = self.slices.iter().filter_map(|(&slice, sums)| {
            let (here, elsewhere) = estimate(&sums.excess).zip(estimate(&sums.elsewhere))?;
            finding(
                Weakness::Slice(slice),
                (here.0 - elsewhere.0, here.1.hypot(elsewhere.1)),
                sums.turns,
            )
        });
        let mut findings = Vec::from_iter(of_reasons.chain(of_slices));
        let is_new = |kind| findings.iter().all(|it| it.weakness != Weakness::Reason(kind));
        let mut common = Vec::from_iter(reasons().filter(|&(kind, _)| is_new(kind)).filter_map(
            |(kind, sums)| finding(Weakness::Common(kind), estimate(&sums.loss)?, self.turns),
        ));
        for list in [&mut findings, &mut common] {
            list.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        }
        findings.into_iter().chain(common).take(MOST_FINDINGS).collect()
    }
}
