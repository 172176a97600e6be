//! The whole view.

use serde::Serialize;

use super::frame::Frame;
use super::story::names;
use super::text::{Text, letter};
use super::turns::TurnList;
use super::{AdviceView, RetryView, ReviewView, RollsView};
use crate::game::{Die, Kind, Variant};
use crate::gui::seating::Player;
use crate::gui::session::GameSession;
use crate::gui::state::Origin;

/// The part of a view that changes only with the revision.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StateView {
    revision: u64,
    game: u64,
    origin: Origin,
    engines: Vec<EngineView>,
    variant: Text<Variant>,
    counts_places: bool,
    faces: Vec<Face>,
    players: [Player; 4],

    pace: u64,
    analyst: Option<String>,
    studying: bool,
    /// Whether the end of the main line is shown.
    at_head: bool,
    list: TurnList,
    frame: Frame,
    may_undo: bool,
    may_redo: bool,
    notice: Option<String>,
    /// What is doubtful in the record, such as points that differ from those that it states.
    doubts: Vec<String>,
}

#[derive(Serialize)]
pub struct View<'a> {
    pub version: u64,
    #[serde(flatten)]
    pub state: &'a StateView,
    pub advice: Option<AdviceView>,
    pub rolls: Option<RollsView>,
    pub review: Option<ReviewView>,
    pub retry: Option<RetryView>,
    pub faults: Vec<FaultView<'a>>,
    pub warning: Option<String>,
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

impl StateView {
    pub fn new(
        GameSession { editor, registry, game, doubts, .. }: &GameSession,
        revision: u64,
    ) -> Self {
        let state = &editor.state;
        let (variant, names) = (state.head().position.variant(), names(state));
        let face = |face| {
            let kinds =
                Kind::HISTORIC.into_iter().filter(|&it| Die::moving(it) == Die::showing(face));
            Face { face, kinds: kinds.map(letter).collect() }
        };
        let engines =
            registry.iter().map(|it| EngineView { name: it.name.clone(), levels: it.top_level });
        let dispute = state.tags.get("Result").and_then(|_| state.record().dispute());
        Self {
            revision,
            game: *game,
            origin: state.origin,
            engines: engines.collect(),
            variant: Text(variant),
            counts_places: variant.rules().counts_places,
            faces: variant.rules().faces.clone().into_iter().flatten().map(face).collect(),
            players: state.players(),

            pace: state.seating.pace,
            analyst: state.analyst.clone(),
            studying: state.is_studying(),
            at_head: state.shown().node == state.head().node,
            list: TurnList::new(state, &names),
            frame: Frame::new(state, &names),
            may_undo: editor.may_undo(),
            may_redo: editor.may_redo(),
            notice: editor.notice.clone(),
            doubts: doubts.iter().cloned().chain(dispute).collect(),
        }
    }
}
