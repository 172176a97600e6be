//! What release 0.1.0 saved. It did not say which kind a game is, so this module alone works that out.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::stored::{FORMAT, FormatError, Stored, StoredPlace, line_text, read_record};
use crate::game::{Position, Seat};
use crate::gui::kind::{GameKind, MODE_TAG, OVER_THE_BOARD};
use crate::gui::seating::Player;
use crate::gui::tree::{ROOT, Tree};
use crate::record::{Record, UNNAMED_GUEST};

/// In format 1, a game was entered by giving at least so many turns in the analysis of a new one.
const LEAST_ENTERED_TURNS: usize = 4;

/// Formats 1 and 2.
#[derive(Deserialize)]
struct Old {
    players: [Player; 4],
    pace: u64,
    record: String,
    first: Option<String>,
    /// Format 2 has this and `study`.
    origin: Option<Origin>,
    study: Option<StoredPlace>,
    /// Format 1 has its analysis as a copy of the game.
    analysis: Option<Analysis>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Origin {
    Unplayed,
    Played,
    Entered,
    Pasted,
}

#[derive(Deserialize)]
struct Analysis {
    engine: String,
    record: String,
}

/// Its links to a position and its records of a study have no tag for that, and no turn but in side lines.
pub fn kind_of_untagged(record: &Record) -> GameKind {
    if record.game.turns().is_empty() { GameKind::Study } else { GameKind::Record }
}

pub fn upgrade(text: &str) -> Result<Stored, FormatError> {
    let Old { mut players, pace, record, mut first, origin, study, analysis } =
        serde_json::from_str(text)?;
    let mut record = read_record(&record)?;
    let start = *record.game.start();
    let mut tree = Tree::new(start);
    let mut end = tree.graft(&record);
    let mut origin = origin.unwrap_or(if end == ROOT { Origin::Unplayed } else { Origin::Played });
    let mut place = study;
    let was_unplayed = origin == Origin::Unplayed;
    if let Some(Analysis { engine, record: copy }) = analysis {
        let copy = read_record(&copy)?;
        if *copy.game.start() != start {
            return Err(FormatError::OtherStart);
        }
        let copy_end = tree.graft(&copy);
        let turns = copy.game.turns();
        place = Some(StoredPlace {
            engine: Some(engine),
            line: line_text(turns),
            ply: turns.len(),
            dice: copy.pending.map(|dice| dice.to_string()),
            first: None,
        });
        if was_unplayed && turns.len() >= LEAST_ENTERED_TURNS {
            origin = Origin::Entered;
            end = copy_end;
            record.pending = copy.pending;
            record.tags.set(MODE_TAG, OVER_THE_BOARD);
        }
    }
    let is_analysed = place.as_ref().is_some_and(|place| place.engine.is_some());
    let is_own = tree.children(ROOT).next().is_some() || start != Position::start(start.variant());
    let kind = match origin {
        Origin::Entered | Origin::Pasted => GameKind::Record,
        Origin::Unplayed if is_analysed && is_own => GameKind::Study,
        Origin::Unplayed | Origin::Played => GameKind::Play,
    };
    // Such a game had been set up for play, with engines and a throw that nobody asked for.
    let was_never_played = was_unplayed && kind != GameKind::Play;
    first.take_if(|_| was_never_played);
    record.pending.take_if(|_| kind == GameKind::Study);
    for (seat, player) in Seat::ALL.into_iter().zip(&mut players) {
        let is_stand_in = |name: &str| name == UNNAMED_GUEST || name == seat.name();
        let is_unseated = was_never_played && player.engine.is_some();
        if is_unseated || record.name(seat).is_some_and(is_stand_in) {
            record.tags.remove(seat.name());
        }
        if player.engine.is_none() && is_stand_in(&player.name) {
            player.name.clear();
        }
    }
    let Record { tags, pending, forfeit, .. } = record;
    Ok(Stored {
        format: FORMAT,
        kind,
        players,
        pace,
        record: Record { tags, pending, forfeit, ..tree.record(end) }.to_string(),
        first,
        entering: origin == Origin::Entered,
        waiting: Vec::new(),
        ending: None,
        throws: BTreeMap::new(),
        place,
        review: None,
        tutor: false,
        progress: BTreeMap::new(),
    })
}
