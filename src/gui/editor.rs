//! Changing a game: its turns, its lines and its comments. A change that is refused leaves no trace.

use super::cursor::Cursor;
use super::history::{Change, History};
use super::refusal::{ActionError, MOST_COMMENT_CHARACTERS};
use super::state::{Origin, State};
use super::tree::{Edit, NodeId, ROOT};
use crate::game::{Dice, IllegalTurn, Move, Played, Roll, Turn};
use crate::notation::counted;
use crate::record::{MOST_COMMENT_BYTES, MOST_SIDE_TURNS, add_words};

/// So many turns in analysis, before any was played, are taken for a game that is being entered.
const ROUND: usize = 4;

pub struct Editor {
    pub state: State,
    history: History,
    /// A correction stopped at this node, before a turn that it made illegal. The turns that came after
    /// that one follow as soon as it is entered again.
    awaited: Option<(NodeId, Vec<NodeId>)>,
    /// What the last change did that the person may not expect.
    pub notice: Option<String>,
}

impl Editor {
    pub fn new(state: State) -> Self {
        Self { state, history: History::default(), awaited: None, notice: None }
    }

    /// Makes one change, which Undo takes back as a whole.
    pub fn change(
        &mut self,
        make: impl FnOnce(&mut Self, &mut Change) -> Result<(), ActionError>,
    ) -> Result<(), ActionError> {
        let (before, mut change) = (self.state.clone(), Change::back_to(self.state.places));
        let made = make(self, &mut change).and_then(|()| check_limits(&self.state, &before));
        let state = &mut self.state;
        if made.is_err() {
            (*state, self.notice) = (before, None);
        } else if !state.is_studying() && state.head().node != before.head().node {
            self.history.outrun(state);
        } else if !change.edits.is_empty() || state.head().node != before.head().node {
            self.history.add(change);
        }
        made
    }

    /// Sets the cursor of the person, who must be to move.
    fn put(&mut self, cursor: Cursor) {
        let is_head = !self.state.is_studying()
            || !self.state.is_played() && cursor.node == self.state.head().node;
        self.state.places.cursor = self.state.is_studying().then_some(cursor);
        if is_head {
            self.state.places.head = cursor;
        }
    }

    pub fn cursor(&self) -> Result<Cursor, ActionError> {
        match self.state.shown() {
            shown if shown.is_over() => Err(IllegalTurn::GameOver.into()),
            shown if self.state.awaits_person() => Ok(*shown),
            _ => Err(ActionError::NotAPersonsTurn),
        }
    }

    /// Makes a move, and ends the turn if no other can follow.
    pub fn make(&mut self, change: &mut Change, next: Move) -> Result<(), ActionError> {
        let cursor = self.cursor()?;
        let mut partial = cursor.partial().ok_or(ActionError::NoDice)?;
        partial.play(next)?;
        if partial.count_moves() == 0 {
            return self.play(change, partial.turn());
        }
        self.put(Cursor { first: Some(next), ..cursor });
        Ok(())
    }

    /// Plays a whole turn of the person, with the dice that are set.
    pub fn play(&mut self, change: &mut Change, turn: Turn) -> Result<(), ActionError> {
        match self.cursor()? {
            cursor if cursor.needs_dice() => Err(ActionError::NoDice),
            cursor if self.state.is_studying() => {
                self.enter(change, Played { dice: cursor.dice, turn })
            }
            _ => self.play_on(turn),
        }
    }

    /// Dice that are given after a move are those of the next seat.
    pub fn set_dice(&mut self, change: &mut Change, dice: Option<Dice>) -> Result<(), ActionError> {
        let cursor = self.studied().and(self.cursor())?;
        if cursor.first.is_some() && dice.is_some() {
            self.play(change, cursor.made())?;
        }
        if let Ok(cursor) = self.cursor() {
            self.put(Cursor { dice, first: None, ..cursor });
        }
        Ok(())
    }

    /// Adds a turn to the game in play, wherever the person is looking.
    pub fn play_on(&mut self, turn: Turn) -> Result<(), ActionError> {
        let state = &mut self.state;
        let (head, played) = (state.head().node, Played { dice: state.head().dice, turn });
        let known = state.tree.children(head).find(|&child| state.tree[child].played == played);
        let node = known.map_or_else(|| state.tree.add(head, played), Ok)?;
        state.move_head(node, None);
        state.origin = Origin::Played;
        if state.places.cursor.is_none() {
            state.go_to_head();
        }
        Ok(())
    }

    /// Goes on by a turn from the place shown: along the tree if it has the turn, and else in a new line.
    pub fn enter(&mut self, change: &mut Change, played: Played) -> Result<(), ActionError> {
        let (from, head) = (self.studied().and(self.cursor())?.node, self.state.head().node);
        let state = &self.state;
        let corrects = state.origin == Origin::Entered && state.analyst.is_none();
        let main = state.tree.path(head);
        let later = main.iter().position(|&node| node == from).map(|ply| &main[ply + 1..]);
        let node = self.follow(change, from, played, corrects)?;
        match later {
            Some([]) if !self.state.is_played() => {
                let awaited = self.awaited.clone().filter(|(at, _)| *at == from);
                self.carry(change, node, &awaited.map(|(_, later)| later).unwrap_or_default());
            }
            Some([old, later @ ..]) if corrects && *old != node => self.carry(change, node, later),
            _ => {}
        }
        self.state.go(node);
        self.notice_entry();
        Ok(())
    }

    /// The node of a turn, which is added unless it is there. Only if it is to be `exact` does the order of its
    /// moves matter; that of the dice never does.
    fn follow(
        &mut self,
        change: &mut Change,
        from: NodeId,
        played: Played,
        exact: bool,
    ) -> Result<NodeId, ActionError> {
        let (line, tree) = (self.state.line(), &mut self.state.tree);
        let (before, roll) = (tree[from].position, Roll::of(played.dice));
        let after = before.play(roll, played.turn)?;
        let is_same = |&node: &NodeId| {
            let Played { dice, turn } = tree[node].played;
            Roll::of(dice) == roll && (turn == played.turn || !exact && before.after(turn) == after)
        };
        let shown =
            line.get(tree[from].ply + 1).copied().filter(|&next| tree[next].parent == Some(from));
        if let Some(known) = shown.into_iter().chain(tree.children(from)).find(is_same) {
            return Ok(known);
        }
        let node = tree.add(from, played)?;
        change.edits.push(Edit::Toggle(node));
        Ok(node)
    }

    /// Makes the main line go through `node`, and on by the turns of `later` for as long as they are legal.
    fn carry(&mut self, change: &mut Change, mut node: NodeId, later: &[NodeId]) {
        let mut kept = 0;
        for &old in later {
            let (old, known) = (self.state.tree[old].clone(), self.state.tree.size());
            let Ok(next) = self.follow(change, node, old.played, true) else { break };
            if next == known {
                self.state.tree.annotate(next, old.marks, old.comment);
            }
            (node, kept) = (next, kept + 1);
        }
        let dice = match later.get(kept) {
            Some(&illegal) => self.state.tree[illegal].played.dice,
            None => self.state.head().dice.filter(|_| kept > 0),
        };
        self.state.move_head(node, dice.filter(|_| !self.state.tree[node].position.is_over()));
        self.state.places.line = node;
        if let Some(rest) = later.get(kept + 1..) {
            self.awaited = Some((node, rest.to_vec()));
            self.notice = Some(format!(
                "Corrected, with {}. The next is no longer legal: enter it again at the end, and the rest \
                 follow. The old line stays as a side line.",
                counted(kept, "later turn")
            ));
        } else if kept > 0 {
            self.notice = Some(format!("Corrected, with {}.", counted(kept, "later turn")));
        }
    }

    /// Keeps the engines, and their names, out of a game that is being copied from somewhere.
    pub fn notice_entry(&mut self) {
        let (shown, state) = (*self.state.shown(), &mut self.state);
        if state.origin == Origin::Unplayed && state.tree[shown.node].ply >= ROUND {
            state.mark_entered([""; 4]);
            (state.places.head, state.places.line) = (shown, shown.node);
            self.notice =
                Some("These turns are kept as an entered game. No engine will move in it.".into());
        }
    }

    fn studied(&self) -> Result<NodeId, ActionError> {
        self.state.is_studying().then_some(self.state.shown().node).ok_or(ActionError::NotAnalysing)
    }

    /// Makes the line that is shown the main one.
    pub fn promote(&mut self) -> Result<(), ActionError> {
        self.studied()?;
        let end = self.state.end_of_line(self.state.places.line);
        if end != self.state.head().node {
            self.state.move_head(end, None);
        }
        Ok(())
    }

    /// Deletes the turn that is shown, with all that follows it.
    pub fn delete(&mut self, change: &mut Change) -> Result<(), ActionError> {
        let (node, state) = (self.studied()?, &mut self.state);
        let parent =
            state.tree[node].parent.ok_or(ActionError::NothingTo("delete at the start"))?;
        let turns = counted(state.tree.descendants(node).count(), "turn");
        if state.tree.leads_to(node, state.head().node) {
            state.move_head(parent, state.tree[node].played.dice);
        }
        change.edit(state, Edit::Toggle(node));
        state.places.line = parent;
        state.go(parent);
        self.notice = Some(format!("Deleted {turns}. Undo brings back what was deleted."));
        Ok(())
    }

    pub fn comment(
        &mut self,
        change: &mut Change,
        node: NodeId,
        text: &str,
    ) -> Result<(), ActionError> {
        let mut words = String::new();
        add_words(&mut words, text);
        if !self.state.tree.contains(node) {
            return Err(ActionError::Stale);
        } else if words.chars().count() > MOST_COMMENT_CHARACTERS {
            return Err(ActionError::LongComment);
        } else if words != self.state.tree[node].comment {
            change.edit(&mut self.state, Edit::Comment(node, words));
        }
        Ok(())
    }

    /// Whether the last turn of an entered game is shown. It can be undone even after a restart.
    fn shows_last_entry(&self) -> bool {
        let (node, state) = (self.state.shown().node, &self.state);
        let is_last = node == state.head().node && state.tree.children(node).next().is_none();
        state.origin == Origin::Entered && node != ROOT && is_last
    }

    pub fn may_undo(&self) -> bool {
        match self.state.is_studying() {
            _ if self.state.shown().first.is_some() => true,
            true => !self.history.done.is_empty() || self.shows_last_entry(),
            false => self.state.places.cursor.is_none() && self.state.last_decision().is_some(),
        }
    }

    pub fn may_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Takes back a first move. Else in play it returns to the person's last turn, with the same dice, and
    /// leaves the later ones as a side line; in study it takes back the last change.
    pub fn undo(&mut self) -> Result<(), ActionError> {
        let (shown, mut change) = (*self.state.shown(), Change::back_to(self.state.places));
        if !self.may_undo() {
            return Err(ActionError::NothingTo("undo"));
        } else if shown.first.is_some() {
            self.put(Cursor { first: None, ..shown });
            return Ok(());
        }
        let before = self.state.clone();
        if let Some(node) = self.state.last_decision().filter(|_| !self.state.is_studying()) {
            let undone = &self.state.tree[node];
            self.state.move_head(undone.parent.unwrap_or(ROOT), undone.played.dice);
            self.state.go_to_head();
            check_limits(&self.state, &before).inspect_err(|_| self.state = before)?;
        } else if let Some(last) = self.history.done.back() {
            change = last.clone();
            self.exchange(&mut change)?;
            self.history.done.pop_back();
        } else {
            self.delete(&mut change)?;
            self.notice = None;
        }
        self.history.undone.push(change);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), ActionError> {
        let mut change = self.history.undone.last().ok_or(ActionError::NothingTo("redo"))?.clone();
        self.exchange(&mut change)?;
        self.history.undone.pop();
        self.history.done.push_back(change);
        Ok(())
    }

    fn exchange(&mut self, change: &mut Change) -> Result<(), ActionError> {
        let before = self.state.clone();
        change.exchange(&mut self.state);
        check_limits(&self.state, &before).inspect_err(|_| self.state = before)
    }
}

/// Refuses a tree whose record could not be read back.
fn check_limits(state: &State, before: &State) -> Result<(), ActionError> {
    let measure = |State { tree, places, .. }: &State| {
        let head = places.head.node;
        let repeated = usize::from(head != ROOT && tree.children(head).next().is_some());
        let bytes: usize = tree.descendants(ROOT).map(|node| tree[node].comment.len() + 1).sum();
        (tree.descendants(ROOT).count() - 1 - tree[head].ply + repeated, bytes)
    };
    match measure(state) {
        (sides, _) if sides > MOST_SIDE_TURNS => Err(ActionError::ManySideTurns),
        (_, bytes) if bytes > MOST_COMMENT_BYTES && bytes > measure(before).1 => {
            Err(ActionError::LongComments)
        }
        _ => Ok(()),
    }
}
