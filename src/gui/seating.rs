//! Who sits where: people, and the engines that the command line offers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use crate::game::Seat;
use crate::notation::Quoted;
use crate::record::{Record, Tags};

/// A newcomer should win a game now and then.
const FIRST_LEVEL: u8 = 5;
const GUEST: &str = "Guest";
const FIRST_PACE: u64 = 800;
const PACES: RangeInclusive<u64> = 1..=60_000;
const MOST_NAME_CHARACTERS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    /// As shown, and as written in the record.
    pub name: String,
    /// `None` for a person.
    pub engine: Option<String>,
    pub level: Option<u8>,
}

impl Player {
    pub fn person(name: &str) -> Self {
        let name = if name.trim().is_empty() { GUEST } else { name.trim() };
        Self { name: name.chars().take(MOST_NAME_CHARACTERS).collect(), engine: None, level: None }
    }

    fn engine(engine: &str, level: Option<u8>) -> Self {
        let name = level.map_or(engine.to_owned(), |level| format!("{engine} level {level}"));
        Self { name, engine: Some(engine.to_owned()), level }
    }

    fn checked(&self, registry: &Registry) -> Result<Self, ActionError> {
        let Some(name) = &self.engine else { return Ok(Self::person(&self.name)) };
        let top = registry.find(name)?.top_level;
        match self.level {
            Some(level) if Some(level) > top => {
                Err(ActionError::NoSuchLevel(Quoted::new(name), level))
            }
            level => Ok(Self::engine(name, level.or(top))),
        }
    }

    /// The engine that we would write under this name, or else a person.
    fn recognised(name: &str, registry: &Registry) -> Self {
        let mut engines = registry.iter().flat_map(|entry| {
            let levels = (0..=entry.top_level.unwrap_or(0)).map(|at| entry.top_level.and(Some(at)));
            levels.map(|level| Self::engine(&entry.name, level))
        });
        engines.find(|engine| engine.name == name).unwrap_or_else(|| Self::person(name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    pub players: [Player; 4],
    /// An engine's time for a turn, in milliseconds.
    pub pace: u64,
}

impl Default for Seating {
    fn default() -> Self {
        let players = Seat::ALL.map(|seat| match seat {
            Seat::Red => Player::person(""),
            _ => Player::engine(OWN_NAME, Some(FIRST_LEVEL)),
        });
        Self { players, pace: FIRST_PACE }
    }
}

impl Seating {
    pub fn checked(
        players: [Player; 4],
        pace: u64,
        registry: &Registry,
    ) -> Result<Self, ActionError> {
        let mut seating = Self { players, pace };
        for player in &mut seating.players {
            *player = player.checked(registry)?;
        }
        PACES.contains(&pace).then_some(seating).ok_or(ActionError::Pace { pace, allowed: PACES })
    }

    /// The players that a record names, so that a saved game goes on as it was played.
    pub fn of(record: &Record, pace: u64, registry: &Registry) -> Self {
        let player = |seat| Player::recognised(record.name(seat).unwrap_or_default(), registry);
        Self { players: Seat::ALL.map(player), pace }
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.players[seat.index()].engine.is_none()
    }

    pub fn has_engine(&self) -> bool {
        self.players.iter().any(|player| player.engine.is_some())
    }

    /// The same players, unless they are all engines or all nameless.
    pub fn rematch(&self) -> Self {
        let has_person = Seat::ALL.iter().any(|&seat| self.is_person(seat));
        let has_name = self.players.iter().any(|player| player.name != GUEST);
        if has_person && has_name { self.clone() } else { Self::default() }
    }

    pub fn sign(&self, tags: &mut Tags) {
        for (seat, player) in Seat::ALL.into_iter().zip(&self.players) {
            tags.set(seat.name(), &player.name);
        }
    }
}
