//! An engine as it enters a match: its name, its process and the limits that it plays under.

use std::fmt;
use std::time::Duration;

use super::clock::{TimeControl, seconds};
use crate::host::client::{EngineSpec, PATIENCE, SpecError};
use crate::notation::Quoted;

/// An engine that uses all of a `movetime` cannot answer within it.
const MARGIN_FOR_MOVETIME: Duration = Duration::from_millis(100);
const KEYS: &str =
    "cmd, args, dir, name, option.NAME, tc, st, nodes, depth, timemargin, timeout or restart";

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub spec: EngineSpec,
    pub terms: Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    SeatClock(TimeControl),
    PerTurn(Duration),
    /// `tc=inf`
    Free,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub(super) pace: Option<Pace>,
    pub(super) nodes: Option<u64>,
    pub(super) depth: Option<u32>,
    margin: Option<Duration>,
    timeout: Option<Duration>,
    /// Whether every game gets new processes.
    pub(super) restart: bool,
}

impl Terms {
    pub fn at_depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Reads the `key=value` words of one engine. A later one overrides an earlier one.
    pub fn parse<'a>(
        words: impl IntoIterator<Item = &'a String>,
    ) -> Result<(EngineSpec, Self), SpecError> {
        let (mut terms, mut others) = (Self::default(), Vec::new());
        for word in words {
            if !terms.take(word)? {
                others.push(word);
            }
        }
        match EngineSpec::parse(others) {
            Err(SpecError::UnknownKey(key, _)) => Err(SpecError::UnknownKey(key, KEYS)),
            spec => Ok((spec?, terms)),
        }
    }

    /// Takes a word if it is one of the terms.
    fn take(&mut self, word: &str) -> Result<bool, SpecError> {
        let (key, value) = SpecError::pair(word)?;
        let invalid = |expected| SpecError::Value(Quoted::new(word), expected);
        let time = || seconds(value).filter(|time| time.as_millis() > 0);
        let time = || time().ok_or_else(|| invalid("seconds, 0.001 or more"));
        let count = || value.parse::<u64>().ok().filter(|&count| count > 0);
        let count = || count().ok_or_else(|| invalid("a whole number from 1"));
        match (key, value) {
            ("tc", "inf" | "infinite") => self.pace = Some(Pace::Free),
            ("tc", _) => {
                let expected = "[TURNS/][MINUTES:]SECONDS[+INCREMENT], as in 10+0.1";
                let control = TimeControl::parse(value).ok_or_else(|| invalid(expected))?;
                self.pace = Some(Pace::SeatClock(control));
            }
            ("st", _) => self.pace = Some(Pace::PerTurn(time()?)),
            ("nodes", _) => self.nodes = Some(count()?),
            ("depth" | "plies", _) => self.depth = Some(count()?.try_into().unwrap_or(u32::MAX)),
            ("timemargin", _) => {
                let margin = value.parse::<u32>().map_err(|_| invalid("whole milliseconds"))?;
                self.margin = Some(Duration::from_millis(margin.into()));
            }
            ("timeout", _) => self.timeout = Some(time()?),
            ("restart", "on" | "off" | "auto") => self.restart = value == "on",
            ("restart", _) => return Err(invalid("on or off")),
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn has_limit(&self) -> bool {
        !matches!(self.pace, None | Some(Pace::Free))
            || self.nodes.is_some()
            || self.depth.is_some()
    }

    /// How long an answer may take when no clock is running.
    pub fn patience(&self) -> Duration {
        self.timeout.unwrap_or(PATIENCE)
    }

    /// How far a turn may overstep its time.
    pub(super) fn margin(&self) -> Duration {
        let per_turn = matches!(self.pace, Some(Pace::PerTurn(_)));
        self.margin.unwrap_or(if per_turn { MARGIN_FOR_MOVETIME } else { Duration::ZERO })
    }
}

/// The name, and the limits and options that decide how the engine plays.
impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.name)?;
        match self.terms.pace {
            Some(Pace::SeatClock(control)) => write!(f, " tc={control}")?,
            Some(Pace::PerTurn(time)) => write!(f, " st={}", time.as_secs_f64())?,
            Some(Pace::Free) | None => {}
        }
        self.terms.nodes.iter().try_for_each(|nodes| write!(f, " nodes={nodes}"))?;
        self.terms.depth.iter().try_for_each(|depth| write!(f, " depth={depth}"))?;
        self.spec.options.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}
