//! What each action does to the game, and which game is open.

use super::action::Action;
use super::editor::Editor;
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::seating::Seating;
use super::state::{OVER_THE_BOARD, Origin, State};
use super::store::{Autosave, Store};
use super::tree::{NodeId, ROOT};
use super::typed::{self, Pasted};
use crate::game::{Game, Position, Rng, Turn, Variant};
use crate::notation::{Quoted, parse_dice, parse_played};
use crate::record::Record;

pub struct GameSession {
    pub editor: Editor,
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
        let first =
            || State::new(Game::new(Position::start(Variant::default())), Seating::default());
        let (editor, rng) = (Editor::new(state.unwrap_or_else(first)), Rng::seeded(seed, 0));
        let mut session = Self { editor, registry, autosave, game, doubts: Vec::new(), rng };
        session.throw();
        session.autosave.save(&session.editor.state);
        session
    }

    pub fn state(&self) -> &State {
        &self.editor.state
    }

    /// Throws for the seat to move in a game that is played here, if it has no dice yet.
    pub fn throw(&mut self) {
        let state = &mut self.editor.state;
        if state.is_played() && state.head().needs_dice() {
            state.places.head.dice = self.rng.throw(state.head().position.variant());
        }
    }

    fn begin(&mut self, state: State) -> Result<(), ActionError> {
        self.autosave.close(&self.editor.state)?;
        self.replace(state);
        Ok(())
    }

    pub fn replace(&mut self, state: State) {
        (self.editor, self.game, self.doubts) = (Editor::new(state), self.game + 1, Vec::new());
    }

    fn node(&self, node: NodeId, game: u64) -> Result<NodeId, ActionError> {
        (game == self.game && self.state().tree.contains(node))
            .then_some(node)
            .ok_or(ActionError::Stale)
    }

    /// A refused action changes nothing. Those that start or stop work are left to `Gui`.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        let Self { editor, registry, .. } = self;
        let (shown, variant) = (*editor.state.shown(), editor.state.head().position.variant());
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
                let dice = given.or_else(|| self.rng.throw(variant));
                editor.change(|editor, change| editor.set_dice(change, dice))?;
            }
            Action::ClearDice { .. } => {
                editor.change(|editor, change| editor.set_dice(change, None))?
            }
            Action::Type { text, .. } => {
                let Record { game, pending, .. } = typed::turns(&text, &editor.cursor()?)?;
                editor.change(|editor, change| {
                    game.turns().iter().try_for_each(|&played| editor.enter(change, played))?;
                    pending.map_or(Ok(()), |_| editor.set_dice(change, pending))
                })?;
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
            Action::Comment { node, game, text } => {
                let node = self.node(node, game)?;
                self.editor.change(|editor, change| editor.comment(change, node, &text))?;
            }
            Action::Analyse { engine } => {
                editor
                    .state
                    .analyse(registry.find(engine.as_deref().unwrap_or(OWN_NAME))?.name.clone());
            }
            Action::Leave => editor.state.leave_analysis(),
            Action::Seat { players, pace } if editor.state.is_played() => {
                editor.state.seat(Seating::checked(players, pace, registry)?);
            }
            Action::Seat { players, .. } if players.iter().any(|it| it.engine.is_some()) => {
                return Err(ActionError::NotPlayedHere);
            }
            Action::Seat { players, .. } => {
                editor.state.mark_entered(players.each_ref().map(|it| &*it.name))
            }
            Action::Abandon => self.autosave.abandon(),
            other => self.switch(other)?,
        }
        Ok(())
    }

    /// Carries out an action that opens another game.
    fn switch(&mut self, action: Action) -> Result<(), ActionError> {
        let (state, registry) = (&self.editor.state, &self.registry);
        let (variant, seating) = (state.head().position.variant(), state.seating.clone());
        let start = |fen: &str, variant: &str| {
            Ok::<_, ActionError>(Game::new(typed::position(fen, variant.parse()?)?))
        };
        match action {
            Action::PlayOn => {
                // The turns of people who played elsewhere must not come under the names of engines.
                let game = state.tree.game(state.shown().node);
                let mut next =
                    State::new(if state.is_played() { game } else { game.tail() }, seating);
                next.places.head.dice = state.shown().dice;
                self.begin(next)
            }
            Action::Again => {
                self.begin(State::new(Game::new(Position::start(variant)), seating.rematch()))
            }
            Action::New { players, pace, variant, fen, analyse } => {
                let given = players.map(|players| Seating::checked(players, pace, registry));
                let mut next =
                    State::new(start(&fen, &variant)?, given.transpose()?.unwrap_or(seating));
                analyse.then(|| next.analyse(OWN_NAME.to_owned()));
                self.begin(next)
            }
            Action::Enter { names, variant, fen } => {
                let mut next = State::new(start(&fen, &variant)?, seating);
                next.mark_entered(names.each_ref().map(String::as_str));
                next.go_to_head();
                self.begin(next)
            }
            Action::Load { record, number } => match typed::pasted(&record, number, variant)? {
                Pasted::Position(start) => {
                    let mut next = State::new(Game::new(start), seating);
                    (start.variant() == Variant::Modern).then(|| next.analyse(OWN_NAME.to_owned()));
                    self.begin(next)
                }
                Pasted::Game(record, warnings) => {
                    self.begin(loaded(&record, seating, registry))?;
                    self.doubts = warnings.iter().map(|warning| format!("{warning}.")).collect();
                    Ok(())
                }
            },
            Action::Open { id } if self.autosave.id() != Some(id) => {
                let opened = self.autosave.exchange(state, id)?;
                self.replace(opened);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// A record goes on as it was played, unless that was over the board or on chess.com.
fn loaded(record: &Record, usual: Seating, registry: &Registry) -> State {
    let mut state = State::resume(record, Seating::of(record, usual.pace, registry));
    let is_modern = record.game.start().variant() == Variant::Modern;
    if record
        .tags
        .get(OVER_THE_BOARD.0)
        .is_some_and(|mode| mode.eq_ignore_ascii_case(OVER_THE_BOARD.1))
    {
        (state.origin, state.seating) = (Origin::Entered, usual);
    } else if is_modern && !state.seating.has_engine() && state.head().node != ROOT {
        (state.origin, state.seating) = (Origin::Pasted, usual);
    }
    state.go_to_head();
    state
}
