//! What each action does to the game, and which game is open.

use super::action::Action;
use super::editor::Editor;
use super::kept_review::KeptReview;
use super::kind::GameKind;
use super::opening;
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::seating::{Seating, sign};
use super::state::State;
use super::store::{self, Autosave, Store, StoreError};
use super::tree::NodeId;
use super::typed::{self, Pasted};
use crate::analysis::Puzzle;
use crate::game::{Position, Rng, Turn, Variant};
use crate::notation::{Quoted, parse_dice, parse_played};

pub struct GameSession {
    pub editor: Editor,
    /// The game that waits while the editor has a puzzle.
    parked: Option<Editor>,
    pub registry: Registry,
    pub autosave: Autosave,
    /// Changes with the game that is open.
    pub game: u64,
    /// What was doubtful in the record that it came from.
    pub doubts: Vec<String>,
    rng: Rng,
}

impl GameSession {
    /// Games are counted from `game`.
    pub fn new(registry: Registry, store: Box<dyn Store>, seed: u64, game: u64) -> Self {
        let (autosave, state) = Autosave::start(store);
        let first = || opening::new_game(Position::start(Variant::default()), Seating::default());
        let editor = Editor::new(state.unwrap_or_else(first));
        let rng = Rng::seeded(seed, 0);
        let mut session =
            Self { editor, parked: None, registry, autosave, game, doubts: Vec::new(), rng };
        session.throw();
        session.save();
        session
    }

    pub fn state(&self) -> &State {
        &self.editor.state
    }

    /// The game that is saved, even while a puzzle is shown.
    pub fn own_game(&self) -> &State {
        &self.parked.as_ref().unwrap_or(&self.editor).state
    }

    pub fn save(&mut self) {
        self.autosave.save(&self.parked.as_ref().unwrap_or(&self.editor).state);
    }

    /// Saves the game as the newest one.
    pub fn renew(&mut self) {
        self.autosave.renew(&self.parked.as_ref().unwrap_or(&self.editor).state);
    }

    /// Changes a saved game, whether or not it is the open one.
    pub fn amend(&mut self, id: u64, change: impl FnOnce(&mut State)) -> Result<(), StoreError> {
        if self.autosave.id() != Some(id) {
            return store::amend(self.autosave.store(), id, change);
        }
        change(&mut self.parked.as_mut().unwrap_or(&mut self.editor).state);
        self.save();
        Ok(())
    }

    pub fn pose(&mut self, puzzle: &Puzzle) {
        let state = opening::puzzle(puzzle, self.own_game().seating.clone());
        let shown = std::mem::replace(&mut self.editor, Editor::new(state));
        self.parked.get_or_insert(shown);
        self.game += 1;
    }

    pub fn has_puzzle(&self) -> bool {
        self.parked.is_some()
    }

    pub fn put_puzzle_away(&mut self) {
        if let Some(editor) = self.parked.take() {
            self.editor = editor;
            self.game += 1;
        }
    }

    pub fn throw(&mut self) {
        self.editor.state.throw(&mut self.rng);
    }

    fn begin(&mut self, state: State) -> Result<(), ActionError> {
        self.autosave.close(&self.parked.as_ref().unwrap_or(&self.editor).state)?;
        self.replace(state);
        Ok(())
    }

    pub fn replace(&mut self, state: State) {
        self.editor = Editor::new(state);
        self.parked = None;
        self.game += 1;
        self.doubts.clear();
    }

    fn node(&self, node: NodeId, game: u64) -> Result<NodeId, ActionError> {
        (game == self.game && self.state().tree.contains(node))
            .then_some(node)
            .ok_or(ActionError::Stale)
    }

    /// A refused action changes nothing. Those that start or stop work are left to `Gui`.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        let editor = &mut self.editor;
        let shown = *editor.state.shown();
        let variant = shown.position.variant();
        match action {
            Action::Move { r#move, .. } => {
                match Vec::from_iter(r#move.parse::<Turn>()?.moves())[..] {
                    [only] => editor.change(|editor, change| editor.make(change, only))?,
                    _ => return Err(ActionError::NotAMove(Quoted::new(&r#move))),
                }
            }
            Action::Play { turn, .. } => {
                let played = parse_played(&turn, variant)?;
                editor.change(|editor, change| match played.dice {
                    Some(_) => editor.enter(change, played),
                    None => editor.play(change, played.turn),
                })?;
            }
            Action::End { .. } => {
                editor.change(|editor, change| editor.play(change, shown.made()))?
            }
            Action::Dice { dice, .. } => {
                let given = dice.map(|dice| parse_dice(&dice, variant)).transpose()?;
                editor.set_dice(given.or_else(|| self.rng.throw(variant)))?;
            }
            Action::ClearDice { .. } => editor.set_dice(None)?,
            Action::Type { text, .. } => {
                let typed = typed::turns(&text, &editor.cursor()?)?;
                editor.change(|editor, change| editor.enter_all(change, &typed))?;
            }
            Action::Undo => editor.undo()?,
            Action::Redo => editor.redo()?,
            Action::Go { ply } => editor.state.go_to_ply(ply.unwrap_or(usize::MAX)),
            Action::Step { by } => {
                editor.state.go_to_ply(editor.state.tree[shown.node].ply.saturating_add_signed(by));
            }
            Action::Select { node, game } => {
                let node = self.node(node, game)?;
                self.editor.state.places.line = node;
                self.editor.state.go(node);
            }
            Action::Main => editor.state.go_to_head(),
            Action::Promote { .. } => editor.change(|editor, _| editor.promote())?,
            Action::Delete { .. } => editor.change(Editor::delete)?,
            Action::Correct { .. } => editor.change(Editor::correct)?,
            Action::EndCorrection => editor.state.places.waiting.clear(),
            Action::Comment { node, game, text } => {
                let node = self.node(node, game)?;
                self.editor.change(|editor, change| editor.comment(change, node, &text))?;
            }
            other => self.adjust(other)?,
        }
        Ok(())
    }

    /// Carries out an action that changes the mode or the players.
    fn adjust(&mut self, action: Action) -> Result<(), ActionError> {
        let state = &mut self.editor.state;
        match action {
            Action::Analyse { engine } => {
                state.analyse(&self.registry.find(engine.as_deref().unwrap_or(OWN_NAME))?.name);
            }
            Action::Leave => state.switch(|state| state.analyst = None),
            Action::Review { effort, usual } => {
                let [_, .., end] = state.line()[..] else {
                    return Err(ActionError::NothingTo("review yet"));
                };
                let earlier = state.kept_review().cloned();
                let kept = earlier.as_ref().map(|it| it.effort);
                let effort = effort.or(kept).or(usual).unwrap_or_default();
                let review = KeptReview::new(state.tree.game(end), effort, earlier);
                state.closed_review = None;
                state.switch(|state| state.review = Some(review));
            }
            Action::CloseReview => state.switch(State::close_review),
            Action::Tutor { on } => state.seating.has_tutor = on,
            Action::Resume if state.kind() == GameKind::Study => {
                return Err(ActionError::NothingTo("play or enter in a study"));
            }
            Action::Resume => state.switch(|state| {
                state.analyst = None;
                state.close_review();
                state.is_entering = state.kind() == GameKind::Record;
            }),
            Action::StopEntering => state.switch(|state| state.is_entering = false),
            Action::Seat { players, pace } if state.kind() == GameKind::Play => {
                state.seating = state.seating.changed(players, pace, &self.registry)?;
                sign(&mut state.tags, &state.seating.names());
            }
            Action::Seat { players, .. } if players.iter().any(|it| it.engine.is_some()) => {
                return Err(ActionError::NotPlayedHere);
            }
            Action::Seat { players, .. } => sign(&mut state.tags, &players.map(|it| it.name)),
            Action::Abandon => self.autosave.abandon(),
            other => self.open(other)?,
        }
        Ok(())
    }

    /// Carries out an action that opens another game.
    fn open(&mut self, action: Action) -> Result<(), ActionError> {
        let state = &self.editor.state;
        let variant = state.head().position.variant();
        let usual = state.seating.clone();
        let seated = |players, pace| state.seating.changed(players, pace, &self.registry);
        let start = |fen: &str, variant: &str| {
            Ok::<_, ActionError>(typed::position(fen, variant.parse()?)?)
        };
        match action {
            Action::Again => {
                self.begin(opening::new_game(Position::start(variant), usual.rematch()))
            }
            Action::New { players, pace, variant, fen } => {
                let seating = seated(players, pace)?;
                self.begin(opening::new_game(start(&fen, &variant)?, seating))
            }
            Action::PlayOn { players, pace } => {
                let next = opening::play_on(state, seated(players, pace)?)?;
                self.begin(next)
            }
            Action::Enter { names, variant, fen } => {
                self.begin(opening::entry(start(&fen, &variant)?, &names, usual))
            }
            Action::Study { variant, fen } => {
                self.begin(opening::study(start(&fen, &variant)?, usual))
            }
            Action::Load { record, number } => match typed::pasted(&record, number, variant)? {
                Pasted::Position(start) => self.begin(opening::study(start, usual)),
                Pasted::Game(record, warnings) => {
                    self.begin(opening::loaded(&record, usual))?;
                    self.doubts = warnings.iter().map(|warning| format!("{warning}.")).collect();
                    Ok(())
                }
            },
            Action::Open { id } if self.autosave.id() != Some(id) => {
                let own = &self.parked.as_ref().unwrap_or(&self.editor).state;
                let opened = self.autosave.exchange(own, id)?;
                self.replace(opened);
                Ok(())
            }
            Action::Open { .. } => {
                self.put_puzzle_away();
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
