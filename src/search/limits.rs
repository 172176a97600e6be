//! When a search must end, and how a clock is shared out over a game.

use std::time::Duration;

use super::tuning::{HARD_TIME_FACTOR, MOST_OF_CLOCK, SOFT_TIME_FACTOR, TURNS_AHEAD};
use crate::game::{History, Position, Turn};

/// The deepest search, in turns.
pub const MAX_DEPTH: u32 = 64;

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    /// The mover's turns until the clock is refilled.
    pub turns_to_go: Option<u32>,
    /// Time that each turn loses outside the search.
    pub overhead: Duration,
}

/// The search ends at the first limit that it meets. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// The legal turns to choose from; all of them if empty.
    pub turns: Vec<Turn>,
    /// That of the position, since a line ends where it repeats one too often.
    pub history: History,
}

/// The time for one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No new depth is begun after this.
    pub soft: Duration,
    /// A search that loses nothing by stopping ends at this.
    pub share: Duration,
    /// The search is cut off at this.
    pub hard: Duration,
}

impl Limits {
    pub(super) fn budget(&self, position: &Position) -> Budget {
        let movetime = self.movetime.unwrap_or(Duration::MAX);
        let Some(clock) = self.clock else {
            return Budget { soft: movetime, share: movetime, hard: movetime };
        };
        let Budget { soft, share, hard } = clock.budget(position);
        Budget { soft: soft.min(movetime), share: share.min(movetime), hard: hard.min(movetime) }
    }
}

impl Clock {
    fn budget(&self, position: &Position) -> Budget {
        let seconds = |time: Duration| time.as_secs_f64();
        // Most points are won while the board is full, so a full board gets a larger share.
        let emptiness = 1.0 - position.living().len() as f64 / 32.0;
        let expected = TURNS_AHEAD[0] + emptiness * (TURNS_AHEAD[1] - TURNS_AHEAD[0]);
        let turns =
            self.turns_to_go.map_or(expected, |turns| f64::from(turns.max(1)).min(expected));
        let usable = seconds(self.left) - seconds(self.overhead);
        let share = usable / turns + seconds(self.increment) - seconds(self.overhead);
        // A small share is kept even where the overhead seems to eat the whole of it.
        let share = share.max(usable / (4.0 * turns));
        let hard = (share * HARD_TIME_FACTOR).min(usable * MOST_OF_CLOCK);
        let time = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Budget {
            soft: time(hard.min(share * SOFT_TIME_FACTOR)),
            share: time(hard.min(share)),
            hard: time(hard),
        }
    }
}
