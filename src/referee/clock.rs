//! A seat's clock.

use std::time::Duration;

/// `time` for the game, or for every so many `turns`, and `increment` before each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    turns: Option<u32>,
    time: Duration,
    pub increment: Duration,
}

/// A decimal number of seconds, up to about a year.
pub(super) fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok()?;
    (0.0..=3e7).contains(&seconds).then(|| Duration::from_micros((seconds * 1e6).round() as u64))
}

impl TimeControl {
    /// `[TURNS/][MINUTES:]SECONDS[+INCREMENT]`
    pub fn parse(text: &str) -> Option<Self> {
        let (turns, text) = match text.split_once('/') {
            Some((turns, rest)) => (Some(turns.parse().ok().filter(|&turns| turns > 0)?), rest),
            None => (None, text),
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let time = 60 * seconds(minutes)? + seconds(time)?;
        let increment = seconds(increment)?;
        (!(time + increment).is_zero()).then_some(Self { turns, time, increment })
    }
}

impl std::fmt::Display for TimeControl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.turns.iter().try_for_each(|turns| write!(f, "{turns}/"))?;
        write!(f, "{}+{}", self.time.as_secs_f64(), self.increment.as_secs_f64())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SeatClock {
    pub control: TimeControl,
    pub left: Duration,
    /// Until more time is added.
    pub turns_to_go: Option<u32>,
}

impl SeatClock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: control.time + control.increment, turns_to_go: control.turns }
    }

    pub fn charge(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed) + self.control.increment;
        self.turns_to_go = self.turns_to_go.map(|turns| turns - 1);
        if self.turns_to_go == Some(0) {
            self.left += self.control.time;
            self.turns_to_go = self.control.turns;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_in_cutechess() {
        let read = |text| TimeControl::parse(text).map(|control| control.to_string());
        assert_eq!(read("10+0.1").unwrap(), "10+0.1");
        assert_eq!(read("40/1:30").unwrap(), "40/90+0");
        assert_eq!(read("0+1").unwrap(), "0+1");
        for bad in ["", "0", "-1", "nan", "1e99", "0/10", "10+", "1:2:3", "ten"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_is_filled_again() {
        let mut clock = SeatClock::new(TimeControl::parse("2/10+1").unwrap());
        clock.charge(Duration::from_secs(4));
        assert_eq!((clock.left.as_secs(), clock.turns_to_go), (8, Some(1)));
        clock.charge(Duration::from_secs(4));
        assert_eq!((clock.left.as_secs(), clock.turns_to_go), (15, Some(2)));
    }
}
