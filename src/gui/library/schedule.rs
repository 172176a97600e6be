//! When a puzzle comes back.

use serde::{Deserialize, Serialize};

const DAY: u64 = 24 * 60 * 60 * 1000;
/// A puzzle that was missed comes back at once, and after each time that it is then solved, after so many days.
const DAYS: [u64; 3] = [1, 3, 7];

/// How the person has done at a puzzle that was posed before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Progress {
    /// It has been solved so often since it was last missed, and is due at this time, in milliseconds from 1970.
    Learning {
        solved: usize,
        due: u64,
    },
    Learned,
}

impl Progress {
    pub fn after(earlier: Option<Self>, is_solved: bool, now: u64) -> Self {
        match earlier {
            _ if !is_solved => Self::Learning { solved: 0, due: now },
            Some(Self::Learning { solved, .. }) if solved < DAYS.len() => {
                Self::Learning { solved: solved + 1, due: now.saturating_add(DAYS[solved] * DAY) }
            }
            _ => Self::Learned,
        }
    }

    /// Whether a puzzle with this past is to be posed.
    pub fn is_due(progress: Option<Self>, now: u64) -> bool {
        progress.is_none_or(|it| matches!(it, Self::Learning { due, .. } if due <= now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_puzzle_comes_back_at_ever_longer_gaps_and_one_solved_at_once_never() {
        assert_eq!(Progress::after(None, true, 0), Progress::Learned);
        let mut progress = Progress::after(None, false, 5);
        let mut days = Vec::new();
        for day in 0..30 {
            if Progress::is_due(Some(progress), 5 + day * DAY) {
                days.push(day);
                progress = Progress::after(Some(progress), true, 5 + day * DAY);
            }
        }
        assert_eq!(days, [0, 1, 4, 11]);
    }
}
