//! Who sits where: people, and the engines that the command line offers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use crate::game::Seat;
use crate::notation::{Quoted, one_line};
use crate::record::Tags;

/// A newcomer should win a game now and then.
const FIRST_LEVEL: u8 = 5;
const FIRST_PACE: u64 = 800;
const PACES: RangeInclusive<u64> = 1..=60_000;
const MOST_NAME_CHARACTERS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    /// As written in the record. It is empty for a person who has given none.
    pub name: String,
    /// `None` for a person.
    pub engine: Option<String>,
    pub level: Option<u8>,
}

impl Player {
    pub fn person(name: &str) -> Self {
        let name = String::from_iter(one_line(name));
        let name = String::from_iter(name.trim().chars().take(MOST_NAME_CHARACTERS));
        Self { name: name.trim_end().to_owned(), engine: None, level: None }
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
    pub fn recognised(name: &str, registry: &Registry) -> Self {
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
    /// Whether the people are warned of their blunders.
    pub has_tutor: bool,
}

impl Default for Seating {
    fn default() -> Self {
        let players = Seat::ALL.map(|seat| match seat {
            Seat::Red => Player::person(""),
            _ => Player::engine(OWN_NAME, Some(FIRST_LEVEL)),
        });
        Self { players, pace: FIRST_PACE, has_tutor: false }
    }
}

impl Seating {
    /// The same with other players and another pace.
    pub fn changed(
        &self,
        players: [Player; 4],
        pace: u64,
        registry: &Registry,
    ) -> Result<Self, ActionError> {
        let mut seating = Self { players, pace, has_tutor: self.has_tutor };
        for player in &mut seating.players {
            *player = player.checked(registry)?;
        }
        PACES.contains(&pace).then_some(seating).ok_or(ActionError::Pace { pace, allowed: PACES })
    }

    pub fn names(&self) -> [String; 4] {
        self.players.each_ref().map(|player| player.name.clone())
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.players[seat.index()].engine.is_none()
    }

    /// The same players, unless they are all engines or all nameless.
    pub fn rematch(&self) -> Self {
        let has_person = Seat::ALL.iter().any(|&seat| self.is_person(seat));
        let has_name = self.players.iter().any(|player| !player.name.is_empty());
        if has_person && has_name {
            self.clone()
        } else {
            Self { has_tutor: self.has_tutor, ..Self::default() }
        }
    }
}

/// The names that the tags give the seats, as the board shows them.
pub fn names_in(tags: &Tags) -> [String; 4] {
    Seat::ALL.map(|seat| Player::person(tags.get(seat.name()).unwrap_or_default()).name)
}

/// Writes names into the tags. A seat with no name gets no tag, and so is nobody's in a report.
pub fn sign(tags: &mut Tags, names: &[String; 4]) {
    for (seat, name) in Seat::ALL.into_iter().zip(names) {
        match &*Player::person(name).name {
            "" => tags.remove(seat.name()),
            // A record that has no room for another tag stays readable.
            name => tags.try_set(seat.name(), name).unwrap_or_default(),
        }
    }
}
