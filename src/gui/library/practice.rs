//! Posing puzzles. Each is set up as a study that is never saved, while the person's own game waits.

use std::collections::VecDeque;

use super::held::held_games;
use super::schedule::Progress;
use crate::analysis::{Effort, Puzzle, Scrutiny};
use crate::game::{Game, Played};
use crate::gui::inquiry::Inquiry;
use crate::gui::job::{Cases, Effects, JobId, News};
use crate::gui::session::GameSession;
use crate::gui::state::State;
use crate::gui::tree::ROOT;

/// A puzzle that was missed comes again after so many others.
const GAP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Solved,
    Missed,
}

struct Entry {
    puzzle: Puzzle,
    /// The number of its game in the store.
    id: Option<u64>,
    /// Which game it is from, in words; empty for one that came as a puzzle.
    source: String,
}

pub struct Practice {
    /// The first is posed.
    queue: VecDeque<Entry>,
    /// That of the first try.
    pub outcome: Option<Outcome>,
    /// Whether the answer has been found or asked for.
    pub is_revealed: bool,
    /// The turn of the game, and the one that the person has tried.
    pub mistake: Inquiry,
    pub attempt: Inquiry,
    now: u64,
}

impl Practice {
    fn of(queue: VecDeque<Entry>, now: u64) -> Option<Self> {
        let (mistake, attempt) = Default::default();
        (!queue.is_empty()).then_some(Self {
            queue,
            outcome: None,
            is_revealed: false,
            mistake,
            attempt,
            now,
        })
    }

    /// The player's puzzles that are due, if any. Those that were missed before come first.
    pub fn due(session: &GameSession, player: &str, now: u64) -> Option<Self> {
        let mut due = Vec::new();
        for game in held_games(session) {
            for puzzle in game.puzzles(&game.seats_of(player)) {
                let progress = game.state.progress.get(&puzzle.number).copied();
                if Progress::is_due(progress, now) {
                    let entry =
                        Entry { puzzle, id: Some(game.id), source: game.source_of(&puzzle) };
                    due.push((progress.is_none(), entry));
                }
            }
        }
        due.sort_by_key(|&(is_new, ..)| is_new);
        Self::of(due.into_iter().map(|(_, entry)| entry).collect(), now)
    }

    /// That of a record which has just been loaded. With no time known, a miss is due at once.
    pub fn single(session: &GameSession) -> Option<Self> {
        let puzzle = Puzzle::read(&session.own_game().record())?;
        let entry = Entry { puzzle, id: session.autosave.id(), source: String::new() };
        Self::of(VecDeque::from([entry]), 0)
    }

    /// Goes on to the next puzzle, if there is one.
    pub fn next(mut self, now: u64) -> Option<Self> {
        let entry = self.queue.pop_front()?;
        if self.outcome == Some(Outcome::Missed) {
            self.queue.insert(GAP.min(self.queue.len()), entry);
        }
        Self::of(self.queue, now)
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.queue[0].puzzle
    }

    pub fn source(&self) -> &str {
        &self.queue[0].source
    }

    /// How many are to come after this one.
    pub fn left(&self) -> usize {
        self.queue.len() - usize::from(self.outcome != Some(Outcome::Missed))
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        self.mistake.id().into_iter().chain(self.attempt.id())
    }

    pub fn follow(&mut self, state: &State, effects: &mut Effects) {
        let Puzzle { position, played, .. } = *self.puzzle();
        let case = |played: Played| {
            let mut game = Game::new(position);
            game.play(played).ok()?;
            Some(Cases::last_turn(game, Scrutiny::Utmost(Effort::Standard)))
        };
        let node = &state.tree[state.shown().node];
        let is_try = node.parent == Some(ROOT) && node.played.dice == played.dice;
        self.attempt.follow(case(node.played).filter(|_| is_try), effects);
        self.mistake.follow(case(played), effects);
    }

    /// Whether the turn that was tried is an answer: the one of the puzzle, or any that a review would not mark.
    pub fn is_accepted(&self) -> Option<bool> {
        let Puzzle { position, answer, .. } = *self.puzzle();
        let turn = &self.attempt.found()?.turn;
        Some(
            turn.verdict.class.is_none()
                || position.after(turn.played.turn) == position.after(answer),
        )
    }

    pub fn hear(&mut self, id: JobId, news: &News, session: &mut GameSession) {
        self.mistake.hear(id, news);
        self.attempt.hear(id, news);
        match self.is_accepted() {
            Some(true) => self.conclude(Outcome::Solved, true, session),
            Some(false) => self.conclude(Outcome::Missed, false, session),
            None => {}
        }
    }

    pub fn give_up(&mut self, session: &mut GameSession) {
        self.conclude(Outcome::Missed, true, session);
    }

    fn conclude(&mut self, outcome: Outcome, reveals: bool, session: &mut GameSession) {
        self.is_revealed |= reveals;
        if self.outcome.is_some() {
            return;
        }
        self.outcome = Some(outcome);
        let Entry { id, puzzle: Puzzle { number, .. }, .. } = self.queue[0];
        let note = |state: &mut State| {
            let earlier = state.progress.get(&number).copied();
            state
                .progress
                .insert(number, Progress::after(earlier, outcome == Outcome::Solved, self.now));
        };
        // If another tab has the game, the puzzle only stays due.
        if let Some(id) = id {
            session.amend(id, note).ok();
        }
    }
}
