//! The whole view, and the list of earlier games.

use serde::Serialize;

use super::frame::Frame;
use super::moves::{MoveView, moves_of};
use super::text::{Text, faces, letter};
use super::{AdviceView, RetryView, ReviewView};
use crate::game::{Die, Kind, Seat, Turn, Variant};
use crate::gui::registry::Registry;
use crate::gui::seating::Player;
use crate::gui::state::State;
use crate::gui::store::{self, Store};
use crate::record::Record;

const MOST_LISTED_GAMES: usize = 200;

/// The part of a view that changes only with the revision.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StateView {
    revision: u64,
    engines: Vec<EngineView>,
    variant: Text<Variant>,
    counts_places: bool,
    faces: Vec<Face>,
    players: [Player; 4],
    pace: u64,
    analyst: Option<String>,
    turns: Vec<TurnView>,
    shared: usize,
    frame: Frame,
    may_undo: bool,
    /// Why the points differ from those that the record states.
    dispute: Option<String>,
}

#[derive(Serialize)]
pub struct View<'a> {
    pub version: u64,
    #[serde(flatten)]
    pub state: &'a StateView,
    pub advice: Option<AdviceView>,
    pub review: Option<ReviewView>,
    pub retry: Option<RetryView>,
    pub faults: Vec<FaultView<'a>>,
    pub warning: Option<&'a str>,
}

#[derive(Serialize)]
pub struct FaultView<'a> {
    pub post: usize,
    pub message: &'a str,
}

#[derive(Serialize)]
struct EngineView {
    name: String,
    levels: Option<u8>,
}

#[derive(Serialize)]
struct Face {
    face: u8,
    kinds: Vec<String>,
}

#[derive(Serialize)]
struct TurnView {
    ply: usize,
    round: u32,
    seat: Text<Seat>,
    dice: Vec<u8>,
    moves: Vec<MoveView>,
    resigns: bool,
    comment: String,
}

impl StateView {
    pub fn new(state: &State, registry: &Registry, revision: u64) -> Self {
        let cursor = state.shown();
        let variant = cursor.position().variant();
        let face = |face| {
            let kinds =
                Kind::HISTORIC.into_iter().filter(|&it| Die::moving(it) == Die::showing(face));
            Face { face, kinds: kinds.map(letter).collect() }
        };
        let engines = registry.iter();
        let engines = engines.map(|it| EngineView { name: it.name.clone(), levels: it.top_level });
        Self {
            revision,
            engines: engines.collect(),
            variant: Text(variant),
            counts_places: variant.rules().counts_places,
            faces: variant.rules().faces.clone().into_iter().flatten().map(face).collect(),
            players: state.seating.players.clone(),
            pace: state.seating.pace,
            analyst: state.analysis.as_ref().map(|analysis| analysis.engine.clone()),
            turns: turns(cursor.record()),
            shared: cursor.shared_with(&state.game),
            frame: Frame::new(&cursor, state.awaits_person()),
            may_undo: state.may_undo(),
            dispute: state.game.record().dispute(),
        }
    }
}

fn turns(record: &Record) -> Vec<TurnView> {
    let turns = record.game.replay().enumerate().map(|(ply, (position, played))| TurnView {
        ply,
        round: position.round(),
        seat: Text(position.seat()),
        dice: faces(played.dice),
        moves: moves_of(&position, played.turn),
        resigns: played.turn == Turn::RESIGN,
        comment: record.comments.get(&(ply + 1)).cloned().unwrap_or_default(),
    });
    turns.collect()
}

/// A game in the list of earlier ones.
#[derive(Serialize)]
pub struct SavedGame {
    id: u64,
    changed: u64,
    variant: Text<Variant>,
    names: [String; 4],
    points: [u16; 4],
    turns: usize,
    over: bool,
}

impl SavedGame {
    /// The newest games that can be read, but for the `open` one.
    pub fn list(store: &dyn Store, open: Option<u64>) -> Vec<Self> {
        let others = store.list().into_iter().filter(|&(id, _)| Some(id) != open);
        let read = |(id, changed)| Some(Self::new(id, changed, store::read(store, id).ok()?));
        others.filter_map(read).take(MOST_LISTED_GAMES).collect()
    }

    fn new(id: u64, changed: u64, state: State) -> Self {
        let position = state.game.position();
        Self {
            id,
            changed,
            variant: Text(position.variant()),
            points: position.points(),
            turns: state.game.ply(),
            over: state.game.is_over(),
            names: state.seating.players.map(|player| player.name),
        }
    }
}
