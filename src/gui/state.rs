//! One game: its tree, its players, where it stands and where the person is looking.

use serde::{Deserialize, Serialize};

use super::cursor::Cursor;
use super::seating::{Player, Seating};
use super::tree::{NodeId, ROOT, Tree};
use crate::game::{Dice, Game, Position, Roll, Seat};
use crate::record::{Forfeit, Record, Tags};

/// The tag of PGN for a game that was played over the board.
pub const OVER_THE_BOARD: (&str, &str) = ("Mode", "OTB");

/// Where the turns of the main line come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// It is to be played here, and no turn has been yet.
    Unplayed,
    /// The board throws the dice, and the engines take their turns.
    Played,
    /// A person gives all dice and moves, and another turn in place of one corrects it.
    Entered,
    /// It came from chess.com. A person moves for all seats, and another turn is a side line.
    Pasted,
}

/// What a change may have to put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places {
    /// The end of the main line.
    pub head: Cursor,
    /// The place that is shown, unless that is the head as play goes on.
    pub cursor: Option<Cursor>,
    /// The list shows the line through this node.
    pub line: NodeId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub tree: Tree,
    pub tags: Tags,
    pub forfeit: Option<(NodeId, Forfeit)>,
    pub origin: Origin,
    /// In a game that is not played here, those who would play the next.
    pub seating: Seating,
    pub places: Places,
    /// The engine that analyses. The game waits meanwhile.
    pub analyst: Option<String>,
}

impl State {
    pub fn new(game: Game, seating: Seating) -> Self {
        let mut record = Record::new(game);
        seating.sign(&mut record.tags);
        Self::resume(&record, seating)
    }

    /// A game that goes on from the end of a record.
    pub fn resume(record: &Record, seating: Seating) -> Self {
        let mut tree = Tree::new(*record.game.start());
        let end = tree.graft(record);
        let is_forfeited = record.forfeit.is_some();
        let head = Cursor { is_forfeited, ..Cursor::new(&tree, end, record.pending) };
        Self {
            tags: record.tags.clone(),
            forfeit: record.forfeit.clone().map(|forfeit| (end, forfeit)),
            origin: if end == ROOT { Origin::Unplayed } else { Origin::Played },
            places: Places { head, cursor: None, line: end },
            analyst: None,
            seating,
            tree,
        }
    }

    pub fn head(&self) -> &Cursor {
        &self.places.head
    }

    pub fn shown(&self) -> &Cursor {
        self.places.cursor.as_ref().unwrap_or(self.head())
    }

    /// Whether the board throws the dice of the main line, and engines may play in it.
    pub fn is_played(&self) -> bool {
        matches!(self.origin, Origin::Unplayed | Origin::Played)
    }

    /// Whether a person moves for every seat, anywhere in the tree.
    pub fn is_studying(&self) -> bool {
        self.analyst.is_some() || !self.is_played()
    }

    /// Whether a person decides the turn that is shown. In play, a forced pass plays itself.
    pub fn awaits_person(&self) -> bool {
        let is_theirs =
            self.seating.is_person(self.head().position.seat()) && !self.head().must_pass();
        (self.is_studying() || is_theirs && self.places.cursor.is_none()) && !self.shown().is_over()
    }

    /// Whether nothing would be lost with it.
    pub fn is_blank(&self) -> bool {
        let root = &self.tree[ROOT];
        let is_empty = self.tree.children(ROOT).next().is_none() && root.comment.is_empty();
        is_empty && root.position == Position::start(root.position.variant())
    }

    pub fn players(&self) -> [Player; 4] {
        let named = |seat: Seat| Player::person(self.tags.get(seat.name()).unwrap_or(seat.name()));
        if self.is_played() { self.seating.players.clone() } else { Seat::ALL.map(named) }
    }

    pub fn seat(&mut self, seating: Seating) {
        seating.sign(&mut self.tags);
        self.seating = seating;
    }

    /// Makes it a game that people played elsewhere.
    pub fn mark_entered(&mut self, names: [&str; 4]) {
        for (seat, name) in Seat::ALL.into_iter().zip(names) {
            let name = if name.trim().is_empty() { seat.name() } else { name };
            self.tags.set(seat.name(), &Player::person(name).name);
        }
        if self.origin != Origin::Pasted {
            self.tags.set(OVER_THE_BOARD.0, OVER_THE_BOARD.1);
            self.origin = Origin::Entered;
        }
    }

    /// The whole tree.
    pub fn record(&self) -> Record {
        let head = self.head();
        let forfeit =
            self.forfeit.clone().filter(|_| head.is_forfeited).map(|(_, forfeit)| forfeit);
        Record {
            tags: self.tags.clone(),
            pending: head.dice,
            forfeit,
            ..self.tree.record(head.node)
        }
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
            None if node == self.head().node => self.is_studying().then_some(*self.head()),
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
        let is_forfeited = self.forfeit.as_ref().is_some_and(|(at, _)| *at == node);
        self.places.head = Cursor { is_forfeited, ..Cursor::new(&self.tree, node, dice) };
    }

    /// Starts analysis at the place shown, or changes its engine.
    pub fn analyse(&mut self, engine: String) {
        (self.analyst, self.places.cursor) = (Some(engine), Some(*self.shown()));
    }

    /// Returns to play, if the game is played here.
    pub fn leave_analysis(&mut self) {
        self.analyst = None;
        if self.is_played() {
            self.go_to_head();
        }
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
