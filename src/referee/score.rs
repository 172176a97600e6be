//! What one game is worth to each seat.

use crate::analysis::player;
use crate::game::{Position, Seat};
use crate::notation::Quoted;
use crate::record::Record;

/// Leads are counted in whole parts of a point, so that sums do not depend on their order. A lead
/// comes in thirds and luck in thousandths.
pub const POINT: i64 = 3000;
/// A win, in parts that one to four seats can share.
pub const WIN: i64 = 12;
/// A place, in halves.
pub const PLACE: i64 = 2;

#[derive(Debug, thiserror::Error)]
#[error("the tag Luck is {0}; expected four numbers between -10000 and 10000")]
pub struct ScoreError(Quoted);

/// The results of one seat or more, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatScore {
    pub seats: u32,
    pub lead: i64,
    /// The lead less the luck.
    pub adjusted: i64,
    pub wins: i64,
    /// Zero where the rules count no places.
    pub places: i64,
}

impl SeatScore {
    /// What SPRT tests, which is zero for equal engines: the places gained, or else the adjusted lead.
    pub fn merit(&self) -> i64 {
        if self.places > 0 {
            5 * PLACE / 2 * i64::from(self.seats) - self.places
        } else {
            self.adjusted
        }
    }
}

impl std::ops::AddAssign for SeatScore {
    fn add_assign(&mut self, other: Self) {
        self.seats += other.seats;
        self.lead += other.lead;
        self.adjusted += other.adjusted;
        self.wins += other.wins;
        self.places += other.places;
    }
}

impl std::ops::SubAssign for SeatScore {
    fn sub_assign(&mut self, other: Self) {
        self.seats -= other.seats;
        self.lead -= other.lead;
        self.adjusted -= other.adjusted;
        self.wins -= other.wins;
        self.places -= other.places;
    }
}

/// What each seat is called: by its player, or else by its colour.
pub fn names(record: &Record) -> [&str; 4] {
    Seat::ALL.map(|seat| player(record, seat).unwrap_or(seat.name()))
}

/// Each seat's score in a finished or forfeited game.
pub fn scores(record: &Record) -> Result<[SeatScore; 4], ScoreError> {
    let end = record.game.position();
    let (points, winners) = match &record.forfeit {
        Some(forfeit) => forfeited(end, offenders(record, forfeit.seat)),
        None => (end.points().map(i64::from), end.win_shares().map(|share| share > 0.0)),
    };
    let total = points.iter().sum::<i64>();
    let luck = luck(record)?;
    let share = WIN / winners.iter().filter(|&&wins| wins).count() as i64;
    // Those who forfeit take the last places.
    let rank = |seat: usize| (record.forfeit.is_none() || winners[seat], points[seat]);
    let halves =
        |seat| (0..4).map(|other| 1 + rank(other).cmp(&rank(seat)) as i64).sum::<i64>() + 1;
    Ok(std::array::from_fn(|seat| {
        let lead = (4 * points[seat] - total) * POINT / 3;
        SeatScore {
            seats: 1,
            lead,
            adjusted: lead - luck[seat],
            wins: share * i64::from(winners[seat]),
            places: if end.rules().counts_places { halves(seat) } else { 0 },
        }
    }))
}

/// All the seats of the engine that forfeited, or one of them could give up for the others' good.
fn offenders(record: &Record, seat: Seat) -> [bool; 4] {
    let names = names(record);
    match names.map(|name| name == names[seat.index()]) {
        [true, true, true, true] => Seat::ALL.map(|each| each == seat),
        offenders => offenders,
    }
}

/// The points and winners of an ending that is at least as bad for the offenders as any that play
/// could bring: they score no more, and every other seat scores all that it still could.
fn forfeited(position: &Position, offenders: [bool; 4]) -> ([i64; 4], [bool; 4]) {
    let points = Seat::ALL.map(|seat| {
        let scored = position.points()[seat.index()];
        i64::from(if offenders[seat.index()] { scored } else { position.points_by_forfeit(seat) })
    });
    (points, offenders.map(|offender| !offender))
}

fn luck(record: &Record) -> Result<[i64; 4], ScoreError> {
    let Some(tag) = record.tags.get("Luck") else { return Ok([0; 4]) };
    let parts = |number: &str| {
        let points = number.parse::<f64>().ok().filter(|points| points.abs() <= 1e4)?;
        Some((points * POINT as f64).round() as i64)
    };
    let numbers: Option<Vec<_>> = tag.split_whitespace().map(parts).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| ScoreError(Quoted::new(tag)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Variant;
    use crate::game::samples::{self, seeded};
    use crate::record::Forfeit;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn no_engine_gains_by_a_forfeit(
            seed: u64, back in 1..400usize, engines in prop::array::uniform4(0..3u8), seat in 0..4usize,
        ) {
            let mut record = Record::new(samples::game(Variant::ALL[back % 4], seed, usize::MAX));
            for each in Seat::ALL {
                record.tags.set(each.name(), &engines[each.index()].to_string());
            }
            let sum = |record: &Record| {
                let mut sum = SeatScore::default();
                let scores = scores(record).unwrap().into_iter().zip(engines);
                scores.filter(|(_, engine)| *engine == engines[seat]).for_each(|(it, _)| sum += it);
                sum
            };
            let played_out = sum(&record);
            record.game.truncate(record.game.turns().len().saturating_sub(back));
            record.forfeit = Some(Forfeit { seat: Seat::ALL[seat], cause: "time".into() });
            prop_assert!(sum(&record).merit() <= played_out.merit());
            prop_assert!(sum(&record).wins <= played_out.wins);
        }
    }
}
