//! The list of turns: the line that is shown, with the lines that branch from it.

use serde::Serialize;

use super::moves::{MoveView, moves_of};
use super::story::{Event, events_of, exit};
use super::text::{Text, faces};
use crate::game::{Seat, Variant};
use crate::gui::comment::Comment;
use crate::gui::state::State;
use crate::gui::tree::{NodeId, Tree};
use crate::notation::spoken;
use crate::record::OUT_OF_TIME;
use crate::render::Names;

/// Of a long line, the list has the cursor's page of so many turns, and one page to each side.
const PAGE: usize = 160;
/// A line that branches off is named by its first turns.
const OPENING: usize = 2;

#[derive(Serialize)]
pub struct TurnList {
    /// How many turns the line has.
    length: usize,
    /// How many of them are those of the main line.
    main: usize,
    turns: Vec<TurnView>,
    branches: Vec<Branch>,
}

#[derive(Serialize)]
pub struct TurnView {
    node: NodeId,
    /// How many turns come before it.
    ply: usize,
    round: u32,
    seat: Text<Seat>,
    dice: Vec<u8>,
    moves: Vec<MoveView>,
    exit: Option<&'static str>,
    /// In `modern`, as chess.com writes it.
    site: Option<String>,
    marks: String,
    commented: bool,
    events: Vec<Event>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Branch {
    opening: Vec<TurnView>,
    length: usize,
    is_main: bool,
}

impl TurnView {
    pub fn new(tree: &Tree, node: NodeId, names: &Names) -> Self {
        let before = tree.before(node);
        let played = tree[node].played;
        Self {
            node,
            ply: tree[node].ply - 1,
            round: before.round(),
            seat: Text(before.seat()),
            dice: faces(played.dice),
            moves: moves_of(before, played.turn),
            exit: exit(&tree[node]),
            site: (before.variant() == Variant::Modern).then(|| match tree[node].is_timeout() {
                true => OUT_OF_TIME.to_owned(),
                false => spoken(before, played.turn),
            }),
            marks: tree[node].marks.to_string(),
            commented: !Comment::of(&tree[node]).words.is_empty(),
            events: events_of(tree, node, names),
        }
    }
}

impl TurnList {
    pub fn new(state: &State, names: &Names) -> Self {
        let tree = &state.tree;
        let line = state.line();
        let main = tree.path(state.head().node);
        let view = |node| TurnView::new(tree, node, names);
        let branch = |first: NodeId| {
            let rest = main.get(tree[first].ply..).filter(|rest| rest.first() == Some(&first));
            let nodes = rest.map_or_else(|| tree.onward(first).collect(), <[_]>::to_vec);
            let opening = nodes.iter().take(OPENING).map(|&node| view(node)).collect();
            Branch { opening, length: nodes.len(), is_main: rest.is_some() }
        };
        let page = tree[state.shown().node].ply / PAGE;
        let plies = page.saturating_sub(1) * PAGE..line.len().min((page + 2) * PAGE);
        let others = |ply: usize| {
            let next = line.get(ply + 1).copied();
            tree.children(line[ply]).filter(move |&child| Some(child) != next)
        };
        Self {
            length: line.len() - 1,
            main: line.iter().zip(&main).take_while(|(one, other)| one == other).count() - 1,
            turns: plies
                .clone()
                .filter_map(|ply| line.get(ply + 1))
                .map(|&node| view(node))
                .collect(),
            branches: plies.flat_map(others).map(branch).collect(),
        }
    }
}
