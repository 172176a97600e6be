//! Changing a game: its turns, its lines and its comments. A change that is refused leaves no trace.

use super::comment::Comment;
use super::correction;
use super::cursor::Cursor;
use super::history::{Change, History};
use super::kind::Mode;
use super::refusal::{ActionError, MOST_COMMENT_CHARACTERS};
use super::state::State;
use super::tree::{Edit, NodeId, ROOT};
use crate::game::{Dice, IllegalTurn, Move, Played, Turn};
use crate::notation::counted;
use crate::record::{MOST_COMMENT_BYTES, MOST_SIDE_TURNS, Record};

pub struct Editor {
    pub state: State,
    history: History,
    /// What the last change did that the person may not expect.
    pub notice: Option<String>,
}

impl Editor {
    pub fn new(state: State) -> Self {
        Self { state, history: History::default(), notice: None }
    }

    /// Makes one change, which Undo takes back as a whole.
    pub fn change(
        &mut self,
        make: impl FnOnce(&mut Self, &mut Change) -> Result<(), ActionError>,
    ) -> Result<(), ActionError> {
        let before = self.state.clone();
        let mut change = Change::back_to(self.state.places.clone());
        let made = make(self, &mut change).and_then(|()| check_limits(&self.state, &before));
        let state = &mut self.state;
        if made.is_err() {
            *state = before;
            self.notice = None;
        } else if state.is_playing() && state.head().node != before.head().node {
            self.history.outrun(state);
        } else if !change.edits.is_empty() || state.head().node != before.head().node {
            self.history.add(change);
        }
        made
    }

    /// Whether a turn at the place shown goes on with the main line.
    fn extends_main_line(&self) -> bool {
        self.state.mode() != Mode::Exploring && self.state.shown().node == self.state.head().node
    }

    /// Sets the dice or the first move of the person, who must be to move.
    fn put(&mut self, cursor: Cursor) {
        if self.extends_main_line() {
            self.state.places.head = cursor;
        }
        self.state.places.cursor = (!self.state.is_playing()).then_some(cursor);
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
            _ if self.state.is_playing() => self.play_on(turn),
            cursor => self.enter(change, Played { dice: cursor.dice, turn }),
        }
    }

    /// Sets the dice of the turn that is being made. Its first move stays if they allow it.
    pub fn set_dice(&mut self, dice: Option<Dice>) -> Result<(), ActionError> {
        let old = self.outside_play().and(self.cursor())?;
        let cursor = Cursor { dice, first: None, ..old };
        let is_allowed =
            |&first: &Move| cursor.partial().is_some_and(|mut it| it.play(first).is_ok());
        let first = old.first.filter(is_allowed);
        if first != old.first && dice.is_some() {
            self.notice = Some("The move is taken back, since these dice do not allow it.".into());
        }
        self.put(Cursor { first, ..cursor });
        Ok(())
    }

    /// Adds a turn to the game in play, wherever the person is looking.
    pub fn play_on(&mut self, turn: Turn) -> Result<(), ActionError> {
        let state = &mut self.state;
        let head = state.head().node;
        let played = Played { dice: state.head().dice, turn };
        let known = state.tree.children(head).find(|&child| state.tree[child].played == played);
        let node = known.map_or_else(|| state.tree.add(head, played), Ok)?;
        state.move_head(node, None);
        if state.places.cursor.is_none() {
            state.go_to_head();
        }
        Ok(())
    }

    /// Goes on by a turn from the place shown: along the tree if it has the turn, and else in a new line.
    pub fn enter(&mut self, change: &mut Change, played: Played) -> Result<(), ActionError> {
        let from = self.outside_play().and(self.cursor())?.node;
        let extends = self.extends_main_line();
        let state = &mut self.state;
        let is_exact = state.mode() == Mode::Entering;
        let node = change.follow(state, from, played, is_exact)?;
        match &correction::waiting(state)[..] {
            _ if !extends => state.go(node),
            [_, later @ ..] if !later.is_empty() => {
                self.notice = Some(correction::carry(state, change, node, later, None));
            }
            _ => {
                state.move_head(node, None);
                state.go_to_head();
            }
        }
        Ok(())
    }

    /// Enters the turns that were typed, and the dice that follow them.
    pub fn enter_all(&mut self, change: &mut Change, typed: &Record) -> Result<(), ActionError> {
        let first_ply = self.state.tree[self.outside_play()?].ply;
        let count = typed.game.turns().len();
        for (&played, number) in typed.game.turns().iter().zip(1..) {
            self.enter(change, played)?;
            let state = &mut self.state;
            let path = state.tree.path(state.shown().node);
            let node = path[first_ply + number];
            if let Some(note) = typed.comments.get(&number)
                && state.tree[node].comment.is_empty()
            {
                change.edit(state, Edit::Comment(node, note.clone()));
            }
            if path.last() != Some(&node) && (number < count || typed.pending.is_some()) {
                return Err(ActionError::TurnsWait);
            }
        }
        typed.pending.map_or(Ok(()), |dice| self.set_dice(Some(dice)))
    }

    /// Puts the side line that is shown in the place of as many turns of the record.
    pub fn correct(&mut self, change: &mut Change) -> Result<(), ActionError> {
        if !correction::is_possible(&self.state) {
            return Err(ActionError::NothingTo("correct here"));
        }
        self.notice = Some(correction::begin(&mut self.state, change));
        Ok(())
    }

    /// The node that is shown.
    fn outside_play(&self) -> Result<NodeId, ActionError> {
        (!self.state.is_playing())
            .then_some(self.state.shown().node)
            .ok_or(ActionError::NotAnalysing)
    }

    /// Makes the line that is shown the main one.
    pub fn promote(&mut self) -> Result<(), ActionError> {
        self.outside_play()?;
        let end = self.state.end_of_line(self.state.places.line);
        if end != self.state.head().node {
            self.state.move_head(end, None);
        }
        Ok(())
    }

    /// Deletes the turn that is shown, with all that follows it.
    pub fn delete(&mut self, change: &mut Change) -> Result<(), ActionError> {
        let node = self.outside_play()?;
        let state = &mut self.state;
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
        if !self.state.tree.contains(node) {
            return Err(ActionError::Stale);
        } else if text.trim().chars().count() > MOST_COMMENT_CHARACTERS {
            return Err(ActionError::LongComment);
        }
        let comment = Comment::of(&self.state.tree[node]).with_words(text);
        if comment != self.state.tree[node].comment {
            change.edit(&mut self.state, Edit::Comment(node, comment));
        }
        Ok(())
    }

    /// Whether the last turn of a record that is being entered is shown. It can be undone even after a restart.
    fn shows_last_entry(&self) -> bool {
        let node = self.state.shown().node;
        let is_last = self.state.tree.children(node).next().is_none();
        self.extends_main_line() && node != ROOT && is_last && self.state.places.waiting.is_empty()
    }

    pub fn may_undo(&self) -> bool {
        match self.state.is_playing() {
            _ if self.state.shown().first.is_some() => true,
            true => self.state.places.cursor.is_none() && self.state.last_decision().is_some(),
            false => !self.history.done.is_empty() || self.shows_last_entry(),
        }
    }

    pub fn may_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Takes back a first move. Else in play it returns to the person's last turn, with the same dice, and
    /// leaves the later ones as a side line; outside play it takes back the last change.
    pub fn undo(&mut self) -> Result<(), ActionError> {
        let shown = *self.state.shown();
        let mut change = Change::back_to(self.state.places.clone());
        if !self.may_undo() {
            return Err(ActionError::NothingTo("undo"));
        } else if shown.first.is_some() {
            self.put(Cursor { first: None, ..shown });
            return Ok(());
        }
        let before = self.state.clone();
        if let Some(node) = self.state.last_decision().filter(|_| self.state.is_playing()) {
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
