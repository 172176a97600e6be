//! The puzzles of a game, each as a record that says where it is from.

use super::report::GameReport;
use crate::analysis::{Puzzle, player};
use crate::game::Seat;
use crate::record::Record;

/// Those of these seats.
pub fn puzzles<'a>(
    report: &'a GameReport<'_>,
    seats: &'a [Seat],
) -> impl Iterator<Item = Record> + 'a {
    Puzzle::all_in(report.review, seats).filter_map(|puzzle| {
        let reason = report.review.reasons.get(&puzzle.number)?;
        let mut record = puzzle.record(&reason.text);
        record.tags.set("Source", &format!("game {}, turn {}", report.number, puzzle.number));
        record.tags.set("Theme", reason.kind.name());
        for seat in Seat::ALL {
            let name = player(report.record, seat);
            name.into_iter().for_each(|name| record.tags.set(seat.name(), name));
        }
        Some(record)
    })
}
