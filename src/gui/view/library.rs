//! What the saved games show: how a player is doing, the puzzle that is posed, and the openings.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::moves::{MoveView, moves_of};
use super::text::Text;
use super::verdict::VerdictView;
use crate::analysis::Insights;
use crate::game::{Position, Seat, Turn};
use crate::gui::action::Whose;
use crate::gui::library::{Batch, Continuation, Outcome, Practice, Progress, held_games};
use crate::gui::session::GameSession;
use crate::notation::said;
use crate::render::InsightsReport;

const MOST_PLAYERS: usize = 50;

#[derive(Default, Serialize)]
pub struct ProgressView {
    /// Each with the number of their games, the most first. No name stands for the people who gave none.
    players: Vec<(String, usize)>,
    player: String,
    games: usize,
    reviewed: usize,
    puzzles: usize,
    due: usize,
    /// As `chaturaji review` writes them: one for `modern`, and one for the other variants.
    reports: Vec<Value>,
}

impl ProgressView {
    pub fn new(session: &GameSession, Whose { player, now }: &Whose) -> Self {
        let players = players(session);
        let is_known =
            |name: &&String| players.iter().any(|it| it.0.to_lowercase() == name.to_lowercase());
        let player = player.as_ref().filter(is_known).or(players.first().map(|it| &it.0));
        let mut view = Self { player: player.cloned().unwrap_or_default(), ..Self::default() };
        let mut insights = BTreeMap::<bool, Insights>::new();
        for game in held_games(session) {
            let seats = game.seats_of(&view.player);
            for puzzle in game.puzzles(&seats) {
                let progress = game.state.progress.get(&puzzle.number).copied();
                view.puzzles += 1;
                view.due += usize::from(Progress::is_due(progress, *now));
            }
            if seats.is_empty() || game.is_puzzle() {
                continue;
            }
            view.games += 1;
            if let Some(review) = game.review() {
                view.reviewed += 1;
                let sums = insights.entry(review.variant.rules().counts_places).or_default();
                sums.add(&game.record, &review, &seats);
            }
        }
        let report = |(&counts_places, insights)| {
            InsightsReport { player: &view.player, counts_places, insights }.json()
        };
        Self { reports: insights.iter().rev().map(report).collect(), players, ..view }
    }
}

fn players(session: &GameSession) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for game in held_games(session) {
        let names = Seat::ALL.into_iter().filter_map(|seat| game.person(seat));
        let names = BTreeMap::from_iter(names.map(|name| (name.to_lowercase(), name)));
        for (key, name) in names.into_iter().filter(|(_, name)| !game.seats_of(name).is_empty()) {
            counts.entry(key).or_insert((name.to_owned(), 0)).1 += usize::from(!game.is_puzzle());
        }
    }
    let mut players = Vec::from_iter(counts.into_values());
    players.sort_by_key(|(name, games)| (std::cmp::Reverse(*games), name.is_empty()));
    players.truncate(MOST_PLAYERS);
    players
}

#[derive(Serialize)]
pub struct BatchView<'a> {
    running: bool,
    done: f32,
    total: usize,
    trouble: Option<&'a str>,
}

impl<'a> BatchView<'a> {
    pub fn of(batch: &'a Batch) -> Self {
        let trouble = batch.trouble.as_deref();
        Self { running: batch.id().is_some(), done: batch.done(), total: batch.total, trouble }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PracticeView {
    seat: Text<Seat>,
    source: String,
    left: usize,
    outcome: Option<Outcome>,
    is_judging: bool,
    is_accepted: Option<bool>,
    attempt: Option<VerdictView>,
    /// Once it has been found or asked for.
    answer: Option<AnswerView>,
}

#[derive(Serialize)]
struct AnswerView {
    words: String,
    moves: Vec<MoveView>,
    /// The turn of the game.
    mistake: Option<VerdictView>,
}

impl PracticeView {
    pub fn of(practice: &Practice) -> Self {
        let puzzle = practice.puzzle();
        Self {
            seat: Text(puzzle.position.seat()),
            source: practice.source().to_owned(),
            left: practice.left(),
            outcome: practice.outcome,
            is_judging: practice.attempt.id().is_some(),
            is_accepted: practice.is_accepted(),
            attempt: practice.attempt.found().map(VerdictView::of),
            answer: practice.is_revealed.then(|| AnswerView {
                words: said(&puzzle.position, puzzle.answer),
                moves: moves_of(&puzzle.position, puzzle.answer),
                mistake: practice.mistake.found().map(VerdictView::of),
            }),
        }
    }
}

#[derive(Serialize)]
pub struct ContinuationView {
    turn: Text<Turn>,
    words: String,
    games: u32,
    /// The mover's mean place or else lead, and its share of wins, in the games that were finished.
    result: Option<f32>,
    wins: Option<f32>,
}

impl ContinuationView {
    pub fn new(position: &Position, row: &Continuation) -> Self {
        let mean = |sum: f32| (row.finished > 0).then(|| sum / row.finished as f32);
        Self {
            turn: Text(row.turn),
            words: said(position, row.turn),
            games: row.games,
            result: mean(row.result),
            wins: mean(row.wins),
        }
    }
}
