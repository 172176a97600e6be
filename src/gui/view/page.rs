//! The whole view.

use serde::Serialize;

use super::frame::Frame;
use super::story::names;
use super::text::{Text, letter};
use super::turns::{TurnList, TurnView};
use super::{
    AdviceView, BatchView, PracticeView, RetryView, ReviewView, RollsView, ThreatView, VerdictView,
};
use crate::game::{Die, Kind, Variant};
use crate::gui::correction;
use crate::gui::kind::{GameKind, Mode};
use crate::gui::seating::Player;
use crate::gui::session::GameSession;

/// The part of a view that changes only with the revision.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StateView {
    revision: u64,
    game: u64,
    kind: GameKind,
    mode: Mode,
    engines: Vec<EngineView>,
    variant: Text<Variant>,
    counts_places: bool,
    faces: Vec<Face>,
    /// Outside play, a seat has the engine that its name stands for, to be offered for playing on.
    players: [Player; 4],
    /// Those who would play the next game.
    seating: [Player; 4],
    pace: u64,
    has_tutor: bool,
    analyst: Option<String>,
    /// Whether the end of the main line is shown.
    at_head: bool,
    list: TurnList,
    frame: Frame,
    may_undo: bool,
    may_redo: bool,
    may_correct: bool,
    may_hurry: bool,
    correction: Option<Correction>,
    notice: Option<String>,
    /// What is doubtful in the record, such as points that differ from those that it states.
    doubts: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View<'a> {
    pub version: u64,
    #[serde(flatten)]
    pub state: &'a StateView,
    pub advice: Option<AdviceView>,
    pub rolls: Option<RollsView>,
    pub review: Option<ReviewView>,
    pub retry: Option<RetryView>,
    pub wants_threats: bool,
    /// Once they are known.
    pub threats: Option<Vec<ThreatView>>,
    /// The tutor's warning.
    pub blunder: Option<VerdictView>,
    pub practice: Option<PracticeView>,
    pub batch: Option<BatchView<'a>>,
    pub hurried: bool,
    pub faults: Vec<FaultView<'a>>,
    pub warning: Option<String>,
}

#[derive(Serialize)]
pub struct FaultView<'a> {
    pub post: usize,
    pub message: &'a str,
}

/// One that is half done.
#[derive(Serialize)]
struct Correction {
    /// The turn that must be entered again.
    illegal: TurnView,
    /// How many turns will follow it.
    later: usize,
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
        let variant = state.head().position.variant();
        let names = names(state);
        let face = |face| {
            let kinds =
                Kind::HISTORIC.into_iter().filter(|&it| Die::moving(it) == Die::showing(face));
            Face { face, kinds: kinds.map(letter).collect() }
        };
        let engines =
            registry.iter().map(|it| EngineView { name: it.name.clone(), levels: it.top_level });
        let dispute = state.tags.get("Result").and_then(|_| state.record().dispute());
        let players = match state.kind() {
            GameKind::Play => state.seating.players.clone(),
            _ => state.names().map(|name| Player::recognised(&name, registry)),
        };
        let waiting = correction::waiting(state);
        Self {
            revision,
            game: *game,
            kind: state.kind(),
            mode: state.mode(),
            engines: engines.collect(),
            variant: Text(variant),
            counts_places: variant.rules().counts_places,
            faces: variant.rules().faces.clone().into_iter().flatten().map(face).collect(),
            players,
            seating: state.seating.players.clone(),
            pace: state.seating.pace,
            has_tutor: state.seating.has_tutor,
            analyst: state.analyst.clone(),
            at_head: state.shown().node == state.head().node,
            list: TurnList::new(state, &names),
            frame: Frame::new(state, &names),
            may_undo: editor.may_undo(),
            may_redo: editor.may_redo(),
            may_correct: correction::is_possible(state),
            may_hurry: state.is_left_to_engines(),
            correction: waiting.split_first().map(|(&illegal, later)| Correction {
                illegal: TurnView::new(&state.tree, illegal, &names),
                later: later.len(),
            }),
            notice: editor.notice.clone(),
            doubts: doubts.iter().cloned().chain(dispute).collect(),
        }
    }
}
