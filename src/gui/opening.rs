//! The ways in which a game comes to the board. Each gives it its kind.

use super::kind::{GameKind, MODE_TAG, OVER_THE_BOARD, STUDY};
use super::refusal::ActionError;
use super::registry::OWN_NAME;
use super::seating::{Seating, sign};
use super::state::{END_TAGS, State};
use super::store::kind_of_untagged;
use crate::analysis::Puzzle;
use crate::game::{Game, IllegalTurn, Position};
use crate::record::Record;

fn record_from(start: Position) -> Record {
    Record::new(Game::new(start))
}

fn play(mut record: Record, seating: Seating) -> State {
    sign(&mut record.tags, &seating.names());
    State::new(GameKind::Play, &record, seating)
}

pub fn new_game(start: Position, seating: Seating) -> State {
    play(record_from(start), seating)
}

/// A game from the place that is shown. It has the turns before that only if these players made them.
pub fn play_on(state: &State, seating: Seating) -> Result<State, ActionError> {
    let shown = state.shown();
    if shown.is_over() {
        return Err(IllegalTurn::GameOver.into());
    }
    let mut record = record_from(shown.position);
    if state.tree.leads_to(shown.node, state.head().node) && state.names() == seating.names() {
        record = state.record();
        record.truncate(state.tree[shown.node].ply);
        END_TAGS.into_iter().chain([MODE_TAG]).for_each(|tag| record.tags.remove(tag));
    }
    record.pending = shown.dice;
    Ok(play(record, seating))
}

/// A record whose turns are yet to be entered. `usual` are the players of the next game, here and below.
pub fn entry(start: Position, names: &[String; 4], usual: Seating) -> State {
    let mut record = record_from(start);
    sign(&mut record.tags, names);
    record.tags.set(MODE_TAG, OVER_THE_BOARD);
    let mut state = State::new(GameKind::Record, &record, usual);
    state.is_entering = true;
    state
}

pub fn study(start: Position, usual: Seating) -> State {
    analysed(&record_from(start), usual)
}

/// A study of its position and its dice, with nothing to give the answer away.
pub fn puzzle(puzzle: &Puzzle, usual: Seating) -> State {
    let record = Record { pending: puzzle.played.dice, ..record_from(puzzle.position) };
    State::new(GameKind::Study, &record, usual)
}

fn analysed(record: &Record, usual: Seating) -> State {
    let mut state = State::new(GameKind::Study, record, usual);
    state.analyse(OWN_NAME);
    state
}

/// A text is a record, unless it was saved as a study. It is never a game in play.
pub fn loaded(record: &Record, usual: Seating) -> State {
    let kind = match record.tags.get(MODE_TAG) {
        Some(mode) if mode.eq_ignore_ascii_case(STUDY) => GameKind::Study,
        Some(_) => GameKind::Record,
        None => kind_of_untagged(record),
    };
    match kind {
        GameKind::Study => analysed(record, usual),
        GameKind::Record | GameKind::Play => State::new(GameKind::Record, record, usual),
    }
}
