//! Every turn that was played or tried in a game.

use std::iter::successors;

use crate::game::{Game, History, IllegalTurn, Played, Position, Roll, Turn};
use crate::record::{Marks, OUT_OF_TIME, Place, Record, SideTurn};

/// It stays the same for as long as the game is open.
pub type NodeId = usize;

pub const ROOT: NodeId = 0;

/// A turn, and the position after it. The root has the start, and its turn means nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub parent: Option<NodeId>,
    /// How many turns lead here.
    pub ply: usize,
    pub played: Played,
    pub position: Position,
    pub marks: Marks,
    pub comment: String,
    children: Vec<NodeId>,
    /// It hides all that follows too, and so a deletion is undone by one flag.
    pub is_deleted: bool,
}

/// A step of a change. Made twice, it is undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Deletes a turn, or restores it.
    Toggle(NodeId),
    Comment(NodeId, String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree(Vec<Node>);

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id]
    }
}

impl Node {
    fn new(parent: Option<NodeId>, ply: usize, played: Played, position: Position) -> Self {
        let (marks, comment, children) = Default::default();
        Self { parent, ply, played, position, marks, comment, children, is_deleted: false }
    }

    /// Whether its turn is a resignation that the clock forced.
    pub fn is_timeout(&self) -> bool {
        self.played.turn == Turn::RESIGN && self.comment.starts_with(OUT_OF_TIME)
    }
}

impl Tree {
    pub fn new(start: Position) -> Self {
        Self(vec![Node::new(None, 0, Played { dice: None, turn: Turn::PASS }, start)])
    }

    /// With the deleted ones.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The turns that follow a node, the oldest first.
    pub fn children(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self[id].children.iter().copied().filter(|&child| !self[child].is_deleted)
    }

    /// A node and those before it, back to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].parent)
    }

    /// The nodes from the root to this one, so each at the index of its ply.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.ancestors(id).collect();
        path.reverse();
        path
    }

    /// A node and the oldest turn after each.
    pub fn onward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.children(id).next())
    }

    /// A node and all that follow it, each after its parent.
    pub fn descendants(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|&id| waiting.extend(self.children(id).rev()))
        })
    }

    pub fn contains(&self, id: NodeId) -> bool {
        id < self.size() && self.ancestors(id).all(|id| !self[id].is_deleted)
    }

    /// Whether `id` is on the way to `end`, or is that.
    pub fn leads_to(&self, id: NodeId, end: NodeId) -> bool {
        self.ancestors(end).any(|earlier| earlier == id)
    }

    /// The position in which a node's turn was played.
    pub fn before(&self, id: NodeId) -> &Position {
        &self[self[id].parent.unwrap_or(ROOT)].position
    }

    /// Those from the root to a node.
    pub fn turns(&self, id: NodeId) -> Vec<Played> {
        self.path(id)[1..].iter().map(|&id| self[id].played).collect()
    }

    /// The node that these turns lead to, or as many of them as the tree has.
    pub fn find(&self, turns: &[Played]) -> NodeId {
        // A record may have one turn twice in a place, with different comments.
        let mut reached = vec![ROOT];
        for &played in turns {
            let children = reached.iter().flat_map(|&id| self.children(id));
            let next: Vec<_> = children.filter(|&id| self[id].played == played).collect();
            if next.is_empty() {
                break;
            }
            reached = next;
        }
        reached[0]
    }

    pub fn game(&self, id: NodeId) -> Game {
        let mut game = Game::new(self[ROOT].position);
        for played in self.turns(id) {
            game.play(played).expect("every turn of a tree is legal");
        }
        game
    }

    /// Adds a turn, if it is legal.
    pub fn add(&mut self, parent: NodeId, played: Played) -> Result<NodeId, IllegalTurn> {
        let Node { position: before, ply, .. } = self[parent];
        let quiet = self.ancestors(parent).skip(1).take(before.quiet_turns().into());
        let quiet: Vec<_> = quiet.map(|id| self[id].position).collect();
        let after = before.play(Roll::of(played.dice), played.turn)?;
        let position = History::of(quiet.into_iter().rev()).advance(&before, after);
        let id = self.size();
        self.0.push(Node::new(Some(parent), ply + 1, played, position));
        self.0[parent].children.push(id);
        Ok(id)
    }

    /// Gives a node the marks and the comment of a turn that it stands for.
    pub fn annotate(&mut self, id: NodeId, marks: Marks, comment: String) {
        (self.0[id].marks, self.0[id].comment) = (marks, comment);
    }

    /// Makes an edit, and leaves its reverse in its place.
    pub fn apply(&mut self, edit: &mut Edit) {
        match edit {
            Edit::Toggle(id) => self.0[*id].is_deleted ^= true,
            Edit::Comment(id, text) => std::mem::swap(&mut self.0[*id].comment, text),
        }
    }

    /// Adds the lines of a record that has the same start, and gives the end of its main line. A turn that
    /// is there already is not added again, unless it has other notes.
    pub fn graft(&mut self, record: &Record) -> NodeId {
        let mut main = vec![ROOT];
        self.0[ROOT].comment = record.comments.get(&0).unwrap_or(&self[ROOT].comment).clone();
        for (&played, ply) in record.game.turns().iter().zip(1..) {
            let marks = record.marks.get(&ply).cloned().unwrap_or_default();
            let comment = record.comments.get(&ply).cloned().unwrap_or_default();
            main.push(self.graft_turn(main[ply - 1], played, marks, comment));
        }
        let mut sides = Vec::new();
        for SideTurn { from, played, marks, comment } in record.side_turns.iter().cloned() {
            let parent = match from {
                Place::Main(ply) => main[ply],
                Place::Side(index) => sides[index],
            };
            sides.push(self.graft_turn(parent, played, marks, comment));
        }
        main[record.game.turns().len()]
    }

    fn graft_turn(
        &mut self,
        parent: NodeId,
        played: Played,
        marks: Marks,
        comment: String,
    ) -> NodeId {
        let is_bare = marks == Marks::default() && comment.is_empty();
        let has_notes = |node: &Node| is_bare || node.marks == marks && node.comment == comment;
        let twin =
            self.children(parent).find(|&id| self[id].played == played && has_notes(&self[id]));
        twin.unwrap_or_else(|| {
            let id = self.add(parent, played).expect("every turn of a record is legal");
            self.annotate(id, marks, comment);
            id
        })
    }

    /// All turns as a record without tags, whose main line ends at `end`.
    pub fn record(&self, end: NodeId) -> Record {
        let mut record = Record::new(self.game(end));
        let main = self.path(end);
        let mut places = vec![Place::Main(0); self.size()];
        // The main line comes first, as it does in a tree that is read from this record.
        let sides = self.descendants(ROOT).filter(|&id| main.get(self[id].ply) != Some(&id));
        for id in main.iter().copied().chain(sides) {
            let Node { parent, ply, played, marks, comment, .. } = &self[id];
            let (played, from) = (*played, places[parent.unwrap_or(ROOT)]);
            let side = |marks, comment| SideTurn { from, played, marks, comment };
            if main.get(*ply) != Some(&id) {
                places[id] = Place::Side(record.side_turns.len());
                record.side_turns.push(side(marks.clone(), comment.clone()));
                continue;
            }
            places[id] = Place::Main(*ply);
            record.comment(*ply, comment);
            record.marks.extend((*marks != Marks::default()).then(|| (*ply, marks.clone())));
            // A side line replaces a turn, so one that goes on from the last must repeat it.
            if id == end && id != ROOT && self.children(id).next().is_some() {
                places[id] = Place::Side(record.side_turns.len());
                record.side_turns.push(side(Marks::default(), String::new()));
            }
        }
        record
    }
}
