//! The saved games, one at a time, and who played in them.

use std::collections::HashSet;

use crate::analysis::{Fingerprint, Puzzle, Review, player};
use crate::game::Seat;
use crate::gui::kind::GameKind;
use crate::gui::session::GameSession;
use crate::gui::state::State;
use crate::gui::store;
use crate::record::Record;
use crate::render::{listed, short_name};

/// Only the latest so many are looked at, so that no answer takes long.
pub const MOST_GAMES: usize = 2000;

pub struct HeldGame {
    pub id: u64,
    pub state: State,
    pub record: Record,
}

/// The latest first, each once, and none that cannot be read, is a study or has no turn.
pub fn held_games(session: &GameSession) -> impl Iterator<Item = HeldGame> {
    let store = session.autosave.store();
    let mut seen = HashSet::new();
    let games = store.list().into_iter().take(MOST_GAMES).filter_map(|(id, _)| {
        let is_open = session.autosave.id() == Some(id);
        HeldGame::new(
            id,
            if is_open { session.own_game().clone() } else { store::read(store, id).ok()? },
        )
    });
    games.filter(move |game| seen.insert(Fingerprint::of(&game.record).trial))
}

impl HeldGame {
    pub fn new(id: u64, state: State) -> Option<Self> {
        let record = state.record();
        (state.kind() != GameKind::Study && !record.game.turns().is_empty()).then_some(Self {
            id,
            state,
            record,
        })
    }

    /// Whether it is no game, but a puzzle that was loaded.
    pub fn is_puzzle(&self) -> bool {
        Puzzle::read(&self.record).is_some()
    }

    /// The name of a seat's person, which may be empty; `None` for an engine of this board.
    pub fn person(&self, seat: Seat) -> Option<&str> {
        let is_engine = self.state.kind() == GameKind::Play && !self.state.seating.is_person(seat);
        (!is_engine).then(|| player(&self.record, seat).unwrap_or_default())
    }

    /// A name counts in any letter case. Of a puzzle, only the seat to move counts.
    pub fn seats_of(&self, name: &str) -> Vec<Seat> {
        let name = name.to_lowercase();
        let counts = |&seat: &Seat| !self.is_puzzle() || seat == self.record.game.start().seat();
        let is_theirs =
            |&seat: &Seat| self.person(seat).is_some_and(|it| it.to_lowercase() == name);
        Seat::ALL.into_iter().filter(counts).filter(is_theirs).collect()
    }

    /// That of the main line, if it is done.
    pub fn review(&self) -> Option<Review> {
        let kept = self.state.kept_review().filter(|it| *it.game == self.record.game)?;
        let mut review = kept.whole()?.clone();
        review.excuse_timeouts(&self.record);
        Some(review)
    }

    /// Such as "From round 12 against Ada, Bo and Cy, 2026.03.01."; empty if this is itself a puzzle.
    pub fn source_of(&self, puzzle: &Puzzle) -> String {
        if self.is_puzzle() {
            return String::new();
        }
        let rivals =
            (1..4).filter_map(|steps| player(&self.record, puzzle.position.seat().plus(steps)));
        let mut rivals = Vec::from_iter(rivals.map(short_name));
        rivals.dedup();
        let against = match rivals.is_empty() {
            true => String::new(),
            false => format!(" against {}", listed(&rivals)),
        };
        let date = self.record.tags.get("Date").filter(|date| !date.contains('?'));
        let date = date.map_or(String::new(), |date| format!(", {}", short_name(date)));
        format!("From round {}{against}{date}.", puzzle.position.round())
    }

    pub fn puzzles(&self, seats: &[Seat]) -> Vec<Puzzle> {
        if seats.is_empty() {
            return Vec::new();
        }
        match Puzzle::read(&self.record) {
            Some(puzzle) => vec![puzzle],
            None => self.review().iter().flat_map(|it| Puzzle::all_in(it, seats)).collect(),
        }
    }
}
