//! A saved game as the text of a file. Every release must open what an earlier one wrote.

use std::rc::Rc;

use serde::Deserialize;

use super::backend::{Store, StoreError};
use super::findings::StoredFindings;
use super::migration;
use super::stored::{
    FORMAT, FormatError, Stored, StoredEnd, StoredPlace, StoredReview, StoredRun, line_text,
    read_record,
};
use crate::analysis::Class;
use crate::game::{Game, IllegalTurn, Move, Played, Turn};
use crate::gui::correction;
use crate::gui::cursor::Cursor;
use crate::gui::kept_review::KeptReview;
use crate::gui::seating::Seating;
use crate::gui::state::{State, StatedEnd};
use crate::gui::tree::{NodeId, ROOT, Tree};
use crate::notation::{one_line, parse_dice, parse_played};
use crate::record::Forfeit;

#[derive(Deserialize)]
struct Header {
    format: u32,
}

pub fn encode(state: &State) -> String {
    let tree = &state.tree;
    let head = state.head();
    let shown = state.shown();
    let line_to = |end: NodeId| line_text(&tree.turns(end));
    let place = || StoredPlace {
        engine: state.analyst.clone(),
        line: line_to(state.end_of_line(state.places.line)),
        ply: tree[shown.node].ply,
        dice: shown.dice.map(|dice| dice.to_string()),
        first: shown.first.map(|first| first.to_string()),
    };
    let aside =
        state.stated_end.as_ref().filter(|it| it.node != head.node && tree.contains(it.node));
    let mut record = state.record();
    if aside.is_some() {
        record.tags.clone_from(&state.tags);
    }
    let undone = state.throws.range(tree[head.node].ply + usize::from(head.dice.is_some())..);
    let waiting = correction::waiting(state);
    let run = |nodes: &[NodeId]| StoredRun {
        line: line_to(nodes[nodes.len() - 1]),
        after: tree[nodes[0]].ply - 1,
    };
    let stored = Stored {
        format: FORMAT,
        kind: state.kind(),
        players: state.seating.players.clone(),
        pace: state.seating.pace,
        record: record.to_string(),
        first: head.first.map(|first| first.to_string()),
        entering: state.is_entering,
        waiting: waiting.chunk_by(|&a, &b| tree[b].parent == Some(a)).map(run).collect(),
        ending: aside.map(|end| StoredEnd {
            line: line_to(end.node),
            forfeit: end.forfeit.clone().map(|it| (it.seat.to_string(), it.cause)),
        }),
        throws: undone.map(|(&ply, dice)| (ply, dice.to_string())).collect(),
        place: (!state.is_playing()).then(place),
        tutor: state.seating.has_tutor,
        progress: state.progress.clone(),
        review: state.kept_review().map(|review| StoredReview {
            closed: state.review.is_none(),
            effort: review.effort,
            corrections: review
                .corrections
                .iter()
                .map(|(&number, class)| (number, class.map(|it| it.name().to_owned())))
                .collect(),
            line: line_text(review.game.turns()),
            findings: review.findings.as_deref().map(StoredFindings::new),
        }),
    };
    serde_json::to_string(&stored).expect("every key is text or a number")
}

pub fn read(store: &dyn Store, id: u64) -> Result<State, StoreError> {
    decode(&store.read(id)?).map_err(|error| StoreError::Failed(store.place(id), error.into()))
}

/// Saves a game beside the open one.
pub fn add(store: &dyn Store, state: &State) -> Result<(), StoreError> {
    store.lock(None)?.write(&encode(state), None)
}

/// Changes a game that no board has open. It keeps its place among the others.
pub fn amend(
    store: &dyn Store,
    id: u64,
    change: impl FnOnce(&mut State),
) -> Result<(), StoreError> {
    let mut slot = store.lock(Some(id))?;
    let changed = store.list().into_iter().find(|&(each, _)| each == id).map(|(_, time)| time);
    let mut state = read(store, id)?;
    change(&mut state);
    slot.write(&encode(&state), changed)
}

/// Whether a text is a game that nobody has played in, or else why it is no saved game at all.
#[cfg(feature = "web")]
pub fn is_blank(text: &str) -> Result<bool, impl std::error::Error> {
    decode(text).map(|state| state.is_blank())
}

/// The state as a restart would find it, without its deleted turns.
pub fn reopened(state: &State) -> Option<State> {
    decode(&encode(state)).ok()
}

fn decode(text: &str) -> Result<State, FormatError> {
    let mut stored: Stored = match serde_json::from_str(text)? {
        Header { format: FORMAT } => serde_json::from_str(text)?,
        Header { format: 1 | 2 } => migration::upgrade(text)?,
        Header { format } => return Err(FormatError::Format(format)),
    };
    stored.players.iter_mut().for_each(|player| player.name = one_line(&player.name).collect());
    let seating = Seating { players: stored.players, pace: stored.pace, has_tutor: stored.tutor };
    let mut state = State::new(stored.kind, &read_record(&stored.record)?, seating);
    let variant = state.head().position.variant();
    state.places.head.first = first_move(state.head(), stored.first)?;
    state.is_entering = stored.entering;
    for StoredRun { line, after } in stored.waiting {
        let path = state.tree.path(find(&state.tree, &line)?);
        state.places.waiting.extend(path[1..].iter().skip(after));
    }
    if let Some(StoredEnd { line, forfeit }) = stored.ending {
        let forfeit = forfeit.map(|(seat, cause)| seat.parse().map(|seat| Forfeit { seat, cause }));
        let node = find(&state.tree, &line)?;
        state.stated_end = Some(StatedEnd { node, forfeit: forfeit.transpose()? });
    }
    for (ply, dice) in stored.throws {
        state.throws.insert(ply, parse_dice(&dice, variant)?);
    }
    state.progress = stored.progress;
    if let Some(stored) = stored.review {
        let place = if stored.closed { &mut state.closed_review } else { &mut state.review };
        *place = Some(review(&state.tree, stored)?);
    }
    state.go_to_head();
    if let Some(StoredPlace { engine, line, ply, dice, first }) = stored.place {
        state.analyst = engine;
        state.places.line = find(&state.tree, &line)?;
        state.go_to_ply(ply);
        let dice = dice.map(|dice| parse_dice(&dice, variant)).transpose()?;
        let cursor = Cursor { dice, ..*state.shown() };
        let first = first_move(&cursor, first)?;
        state.places.cursor = (!state.is_playing()).then_some(Cursor { first, ..cursor });
    }
    Ok(state)
}

fn turns(tree: &Tree, line: &str) -> Result<Vec<Played>, FormatError> {
    let variant = tree[ROOT].position.variant();
    line.split_whitespace().map(|turn| Ok(parse_played(turn, variant)?)).collect()
}

fn find(tree: &Tree, line: &str) -> Result<NodeId, FormatError> {
    Ok(tree.find(&turns(tree, line)?))
}

fn review(tree: &Tree, stored: StoredReview) -> Result<KeptReview, FormatError> {
    let mut game = Game::new(tree[ROOT].position);
    turns(tree, &stored.line)?.into_iter().try_for_each(|played| game.play(played))?;
    let findings = stored.findings.map(|findings| findings.restore(&game));
    let corrections = stored
        .corrections
        .into_iter()
        .filter(|&(number, _)| findings.as_ref().is_some_and(|it| it.turn(number).is_some()));
    Ok(KeptReview {
        game: Rc::new(game),
        effort: stored.effort,
        corrections: corrections
            .map(|(number, name)| (number, Class::named(name.as_deref())))
            .collect(),
        findings: findings.map(Rc::new),
    })
}

fn first_move(cursor: &Cursor, text: Option<String>) -> Result<Option<Move>, FormatError> {
    let Some(first) =
        text.map(|text| text.parse::<Turn>()).transpose()?.and_then(|it| it.moves().next())
    else {
        return Ok(None);
    };
    Cursor { first: None, ..*cursor }.partial().ok_or(IllegalTurn::GameOver)?.play(first)?;
    Ok(Some(first))
}
