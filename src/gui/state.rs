//! One game: its kind, its tree, its players, where it stands and where the person is looking.

use std::collections::BTreeMap;

use super::cursor::Cursor;
use super::kept_review::KeptReview;
use super::kind::{GameKind, MODE_TAG, Mode, STUDY};
use super::library::Progress;
use super::seating::{Seating, names_in};
use super::tree::{NodeId, ROOT, Tree};
use crate::game::{Dice, Position, Rng, Roll, Seat, Turn};
use crate::record::{Forfeit, Record, Tags};

/// The tags that hold only for the main line that a record came with.
pub const END_TAGS: [&str; 5] = ["Result", "StatedTermination", "Luck", "PlyCount", "CurrentMove"];

/// What a change may have to put back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places {
    /// The end of the main line.
    pub head: Cursor,
    /// The place that is shown, unless that is the head as play goes on.
    pub cursor: Option<Cursor>,
    /// The list shows the line through this node.
    pub line: NodeId,
    /// While a correction is half done: the turns of former main lines that are still to follow the head.
    pub waiting: Vec<NodeId>,
}

/// The end that a record's forfeit and [`END_TAGS`] speak of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatedEnd {
    pub node: NodeId,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    kind: GameKind,
    pub tree: Tree,
    pub tags: Tags,
    pub stated_end: Option<StatedEnd>,
    /// In a record or a study, those who would play the next game.
    pub seating: Seating,
    pub places: Places,
    /// Whether the person has asked to enter the turns of a record.
    pub is_entering: bool,
    /// The engine that analyses.
    pub analyst: Option<String>,
    /// While it is open.
    pub review: Option<KeptReview>,
    /// While it is not.
    pub closed_review: Option<KeptReview>,
    /// How the person has done at this game's puzzles, by the numbers of their turns.
    pub progress: BTreeMap<usize, Progress>,
    /// In play, the dice that came after so many turns. They come again after Undo.
    pub throws: BTreeMap<usize, Dice>,
}

impl State {
    /// It shows the end of the record's main line.
    pub fn new(kind: GameKind, record: &Record, seating: Seating) -> Self {
        let mut tree = Tree::new(*record.game.start());
        let end = tree.graft(record);
        let is_forfeited = record.forfeit.is_some();
        let head = Cursor { is_forfeited, ..Cursor::new(&tree, end, record.pending) };
        let states_end = is_forfeited || END_TAGS.iter().any(|tag| record.tags.get(tag).is_some());
        let mut state = Self {
            kind,
            tree,
            tags: record.tags.clone(),
            stated_end: states_end
                .then(|| StatedEnd { node: end, forfeit: record.forfeit.clone() }),
            seating,
            places: Places { head, cursor: None, line: end, waiting: Vec::new() },
            is_entering: false,
            analyst: None,
            review: None,
            closed_review: None,
            progress: BTreeMap::new(),
            throws: BTreeMap::new(),
        };
        if kind == GameKind::Study {
            // A record that has no room for the tag still opens.
            state.tags.try_set(MODE_TAG, STUDY).ok();
        }
        state.go_to_head();
        state
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn mode(&self) -> Mode {
        match self.kind {
            _ if self.analyst.is_some() || self.review.is_some() => Mode::Exploring,
            GameKind::Play => Mode::Playing,
            GameKind::Record if self.is_entering => Mode::Entering,
            GameKind::Record | GameKind::Study => Mode::Exploring,
        }
    }

    /// Otherwise a person moves for every seat, anywhere in the tree.
    pub fn is_playing(&self) -> bool {
        self.mode() == Mode::Playing
    }

    pub fn head(&self) -> &Cursor {
        &self.places.head
    }

    pub fn shown(&self) -> &Cursor {
        self.places.cursor.as_ref().unwrap_or(self.head())
    }

    /// Whether a person decides the turn that is shown. In play, a forced pass plays itself.
    pub fn awaits_person(&self) -> bool {
        let is_theirs =
            self.seating.is_person(self.head().position.seat()) && !self.head().must_pass();
        (!self.is_playing() || is_theirs && self.places.cursor.is_none()) && !self.shown().is_over()
    }

    /// Whether play goes on, and no person has another turn in it.
    pub fn is_left_to_engines(&self) -> bool {
        let plays = |seat| self.seating.is_person(seat) && self.head().position.is_playing(seat);
        self.is_playing() && !self.head().is_over() && !Seat::ALL.into_iter().any(plays)
    }

    /// Whether nothing would be lost with it.
    pub fn is_blank(&self) -> bool {
        let root = &self.tree[ROOT];
        let is_empty = self.tree.children(ROOT).next().is_none() && root.comment.is_empty();
        is_empty && root.position == Position::start(root.position.variant())
    }

    /// Empty for a person who has given none.
    pub fn names(&self) -> [String; 4] {
        match self.kind {
            GameKind::Play => self.seating.names(),
            GameKind::Record | GameKind::Study => names_in(&self.tags),
        }
    }

    /// That of the main line.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.stated_end.as_ref().filter(|end| end.node == self.head().node)?.forfeit.as_ref()
    }

    /// The whole tree.
    pub fn record(&self) -> Record {
        let head = self.head();
        let mut tags = self.tags.clone();
        if self.stated_end.as_ref().is_none_or(|end| end.node != head.node) {
            END_TAGS.into_iter().for_each(|tag| tags.remove(tag));
        }
        let forfeit = self.forfeit().cloned();
        Record { tags, pending: head.dice, forfeit, ..self.tree.record(head.node) }
    }

    /// The nodes of the line that is shown, from the root.
    pub fn line(&self) -> Vec<NodeId> {
        self.tree.path(self.end_of_line(self.places.line))
    }

    /// The main line ends at the head, and any other where its turns do.
    pub fn end_of_line(&self, node: NodeId) -> NodeId {
        let head = self.head().node;
        if self.tree.leads_to(node, head) {
            head
        } else {
            self.tree.onward(node).last().unwrap_or(node)
        }
    }

    /// Looks at a node, with the dice that were thrown there. It keeps to the line that is shown, if it can.
    pub fn go(&mut self, node: NodeId) {
        let ply = self.tree[node].ply;
        if self.line().get(ply) != Some(&node) {
            self.places.line = node;
        }
        let next = self.line().get(ply + 1).copied();
        self.places.cursor = match next {
            None if node == self.head().node => (!self.is_playing()).then_some(*self.head()),
            _ => Some(Cursor::new(&self.tree, node, next.and_then(|it| self.tree[it].played.dice))),
        };
    }

    /// Looks at the line that is shown after so many turns, or after all.
    pub fn go_to_ply(&mut self, ply: usize) {
        let line = self.line();
        self.go(line[ply.min(line.len() - 1)]);
    }

    pub fn go_to_head(&mut self) {
        self.places.line = self.head().node;
        self.go(self.head().node);
    }

    /// Ends the main line at another node.
    pub fn move_head(&mut self, node: NodeId, dice: Option<Dice>) {
        self.places.head = Cursor::new(&self.tree, node, dice);
        self.places.head.is_forfeited = self.forfeit().is_some();
        self.places.waiting.clear();
    }

    /// Turns analysis, the review or entering on or off. Play and entering go on from the end of the main line.
    pub fn switch(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.mode();
        change(self);
        match self.mode() {
            Mode::Exploring => self.places.cursor = Some(*self.shown()),
            mode if mode != before => self.go_to_head(),
            _ => {}
        }
    }

    pub fn kept_review(&self) -> Option<&KeptReview> {
        self.review.as_ref().or(self.closed_review.as_ref())
    }

    pub fn close_review(&mut self) {
        self.closed_review = self.review.take().or(self.closed_review.take());
    }

    /// Starts analysis at the place shown, or changes its engine.
    pub fn analyse(&mut self, engine: &str) {
        self.switch(|state| state.analyst = Some(engine.to_owned()));
    }

    /// In play, gives the seat to move its dice if it has none.
    pub fn throw(&mut self, rng: &mut Rng) {
        if self.kind != GameKind::Play {
            return;
        }
        let head = *self.head();
        let ply = self.tree[head.node].ply;
        if self.is_playing() && head.needs_dice() {
            let earlier = self.throws.get(&ply).copied();
            self.places.head.dice = earlier.or_else(|| rng.throw(head.position.variant()));
        }
        let turns = self.tree.ancestors(head.node).map(|node| &self.tree[node]);
        self.throws.extend(turns.filter_map(|turn| turn.played.dice.map(|it| (turn.ply - 1, it))));
        self.throws.extend(self.places.head.dice.map(|dice| (ply, dice)));
    }

    /// The turn that the main line has at the place shown, unless its dice or its first move differ.
    pub fn played_here(&self) -> Option<Turn> {
        let shown = self.shown();
        let mut turns = self.tree.ancestors(self.head().node).map(|node| &self.tree[node]);
        let played = turns.find(|turn| turn.parent == Some(shown.node))?.played;
        let has_roll = played.dice.is_none_or(|dice| dice.roll() == shown.roll());
        (has_roll && shown.completions().contains(&played.turn)).then_some(played.turn)
    }

    /// Whether the seat that made a node's turn could have made another.
    pub fn had_choice(&self, node: NodeId) -> bool {
        let roll = Roll::of(self.tree[node].played.dice);
        node != ROOT && self.tree.before(node).begin(roll).count_moves() > 0
    }

    /// The last turn of the main line in which a person had a choice.
    pub fn last_decision(&self) -> Option<NodeId> {
        let is_persons = |&node: &NodeId| self.seating.is_person(self.tree.before(node).seat());
        self.tree.ancestors(self.head().node).filter(is_persons).find(|&node| self.had_choice(node))
    }
}
