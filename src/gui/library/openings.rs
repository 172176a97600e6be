//! What was played from a position in the saved games, and how they went.

use std::collections::{BTreeMap, HashMap};

use super::held::{HeldGame, MOST_GAMES};
use crate::analysis::Fingerprint;
use crate::game::{Played, Roll, Seat, Turn, lead};
use crate::gui::session::GameSession;
use crate::gui::store;

/// The first so many turns of a game are looked at.
const MOST_TURNS: usize = 60;

/// What is kept of a game, so that it need not be read again until it changes.
struct Entry {
    changed: u64,
    fingerprint: u64,
    /// Each with the key of the position before it.
    turns: Vec<(u64, Played)>,
    /// For a finished game: each seat's place or else its lead, and its share of the win.
    result: Option<[(f32, f32); 4]>,
}

#[derive(Default)]
pub struct Openings(HashMap<u64, Entry>);

pub struct Continuation {
    pub turn: Turn,
    pub games: u32,
    /// How many of them were finished, and the sums of the mover's results in those.
    pub finished: u32,
    pub result: f32,
    pub wins: f32,
}

impl Entry {
    fn new(changed: u64, game: Option<HeldGame>) -> Self {
        let Some(HeldGame { record, .. }) = game.filter(|game| !game.is_puzzle()) else {
            return Self { changed, fingerprint: 0, turns: Vec::new(), result: None };
        };
        let end = record.game.position();
        let result = |seat: Seat| {
            let lead = lead(end.points().map(f32::from), seat);
            let figure = if end.rules().counts_places { end.places()[seat.index()] } else { lead };
            (figure, end.win_shares()[seat.index()])
        };
        let turns = record.game.replay().take(MOST_TURNS);
        Self {
            changed,
            fingerprint: Fingerprint::of(&record).trial,
            turns: turns.map(|(position, played)| (position.key(), played)).collect(),
            result: end.is_over().then(|| Seat::ALL.map(result)),
        }
    }
}

impl Openings {
    /// From the place that is shown, in the games other than the open one. The most played comes first.
    pub fn continuations(&mut self, session: &GameSession) -> Vec<Continuation> {
        self.refresh(session);
        let shown = session.state().shown();
        let position = &shown.position;
        let games = BTreeMap::from_iter(self.0.values().map(|entry| (entry.fingerprint, entry)));
        let mut found = BTreeMap::new();
        for entry in games.into_values() {
            let is_here = |&&(key, played): &&(u64, Played)| {
                key == position.key() && Roll::of(played.dice) == shown.roll()
            };
            let Some(&(_, Played { turn, .. })) = entry.turns.iter().find(is_here) else {
                continue;
            };
            let Ok(after) = position.play(shown.roll(), turn) else { continue };
            let fresh = Continuation { turn, games: 0, finished: 0, result: 0.0, wins: 0.0 };
            let row = found.entry(after.key()).or_insert(fresh);
            row.games += 1;
            if let Some((result, wins)) = entry.result.map(|it| it[position.seat().index()]) {
                row.finished += 1;
                row.result += result;
                row.wins += wins;
            }
        }
        let mut rows = Vec::from_iter(found.into_values());
        rows.sort_by_key(|row| std::cmp::Reverse(row.games));
        rows
    }

    fn refresh(&mut self, session: &GameSession) {
        let store = session.autosave.store();
        let mut old = std::mem::take(&mut self.0);
        let others = store.list().into_iter().filter(|&(id, _)| Some(id) != session.autosave.id());
        for (id, changed) in others.take(MOST_GAMES) {
            let read = || store::read(store, id).ok().and_then(|state| HeldGame::new(id, state));
            let known = old.remove(&id).filter(|entry| entry.changed == changed);
            self.0.insert(id, known.unwrap_or_else(|| Entry::new(changed, read())));
        }
    }
}
