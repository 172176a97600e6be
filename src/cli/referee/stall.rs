//! Noticing that a test without a limit on its rounds can never end.

use crate::referee::{Match, Tally};

/// Engines that vary may repeat a few rounds of a very short book by chance.
const LEAST_ROUNDS: usize = 10;

/// Counts the repeats since the test last got a whole deal.
pub struct Stall {
    /// The games of one pass through the book.
    most_repeats: u64,
    whole_deals: u64,
    earlier_repeats: u64,
}

impl Stall {
    /// There is none to fear with dice, or without a book.
    pub fn watch(schedule: &Match) -> Option<Self> {
        let rounds = schedule.openings.repeat_after()?.max(LEAST_ROUNDS);
        let most_repeats = (rounds * schedule.rotation.games_per_round()) as u64;
        Some(Self { most_repeats, whole_deals: 0, earlier_repeats: 0 })
    }

    pub fn has_come(&mut self, tally: &Tally) -> bool {
        let whole_deals = tally.standings().first().map_or(0, |it| it.whole_deals.groups());
        if whole_deals > self.whole_deals {
            self.whole_deals = whole_deals;
            self.earlier_repeats = tally.repeats();
        }
        tally.repeats() - self.earlier_repeats >= self.most_repeats
    }
}
