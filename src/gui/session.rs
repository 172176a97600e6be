//! What each action does to the state.

use super::action::Action;
use super::refusal::ActionError;
use super::registry::{OWN_NAME, Registry};
use super::seating::Seating;
use super::state::State;
use super::store::{Autosave, Store};
use crate::game::{Position, Rng, Variant};
use crate::notation::{FenError, is_fen4, parse_dice, parse_fen, variant_of};
use crate::record::{Reader, Record};

pub struct GameSession {
    pub state: State,
    pub registry: Registry,
    pub autosave: Autosave,
    /// Counts the games that have been in play.
    pub game: u64,
    rng: Rng,
}

fn start_position(fen: &str, variant: Variant) -> Result<Position, ActionError> {
    Ok(if fen.trim().is_empty() {
        Position::start(variant)
    } else {
        parse_fen(fen, variant_of(fen, variant))?
    })
}

/// Game `wanted` of a text, counted from 1.
fn game_of(text: &str, wanted: usize) -> Result<Record, ActionError> {
    let mut found = 0;
    for game in Reader::new(text.as_bytes(), "The record") {
        found += 1;
        if found == wanted {
            return Ok(game?);
        }
    }
    Err(ActionError::NoSuchGame { wanted, found })
}

impl GameSession {
    pub fn new(registry: Registry, store: Box<dyn Store>, seed: u64) -> Self {
        let (autosave, state) = Autosave::start(store);
        let first = || State::new(Position::start(Variant::default()), Seating::default());
        let (state, rng) = (state.unwrap_or_else(first), Rng::seeded(seed, 0));
        let mut session = Self { state, registry, autosave, game: 0, rng };
        session.throw();
        session.autosave.save(&session.state);
        session
    }

    /// Throws for the game's seat to move, if it has no dice yet.
    pub fn throw(&mut self) {
        let game = &mut self.state.game;
        if game.needs_dice() {
            game.set_dice(self.rng.throw(game.position().variant()));
        }
    }

    fn begin(&mut self, state: State) {
        self.autosave.close(&self.state);
        (self.state, self.game) = (state, self.game + 1);
    }

    /// A refused action changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        let Self { state, registry, .. } = self;
        let variant = state.game.position().variant();
        match action {
            Action::Move { r#move, .. } => state.make(&r#move)?,
            Action::Play { turn, .. } => state.play(turn.parse()?)?,
            Action::End { .. } => state.end_turn()?,
            Action::Undo => state.undo()?,
            Action::Dice { dice, .. } => {
                let given = dice.map(|dice| parse_dice(&dice, variant)).transpose()?;
                state.analysis_cursor()?.set_dice(given.or_else(|| self.rng.throw(variant)));
            }
            Action::Go { ply } => state.go(ply.unwrap_or(usize::MAX)),
            Action::Step { by } => state.go(state.shown().ply().saturating_add_signed(by)),
            Action::Analyse { engine } => {
                state.analyse(registry.find(engine.as_deref().unwrap_or(OWN_NAME))?.name.clone());
            }
            Action::Leave => state.analysis = None,
            Action::Seat { players, pace } => {
                state.seat(Seating::checked(players, pace, registry)?)
            }
            Action::PlayOn => {
                let mut record = state.analysis_cursor()?.so_far();
                record.forfeit = None;
                let next = State::resume(record, state.seating.clone());
                self.begin(next);
            }
            Action::Again => {
                let same = Some(state.seating.clone()).filter(Seating::is_mixed);
                self.begin(State::new(Position::start(variant), same.unwrap_or_default()));
            }
            Action::New { players, pace, variant, fen } => {
                let seating = Seating::checked(players, pace, registry)?;
                self.begin(State::new(start_position(&fen, variant.parse()?)?, seating));
            }
            Action::Load { record, number } => {
                let next = match parse_fen(&record, variant_of(&record, variant)) {
                    Ok(start) => State::new(start, state.seating.clone()),
                    Err(cause @ FenError::OtherPieces(..)) => return Err(cause.into()),
                    Err(cause) if is_fen4(&record) => return Err(cause.into()),
                    Err(_) => {
                        let record = game_of(&record, number)?;
                        let seating = Seating::of(&record, state.seating.pace, registry);
                        State::resume(record, seating)
                    }
                };
                self.begin(next);
            }
            Action::Open { id } if self.autosave.id() == Some(id) => {}
            Action::Open { id } => {
                (self.state, self.game) = (self.autosave.exchange(state, id)?, self.game + 1);
            }
            Action::Visit { ply } => state.visit(ply),
            Action::Retry { ply } | Action::Reveal { ply } => {
                let engine = state.analysis.take().map_or(OWN_NAME.to_owned(), |it| it.engine);
                state.visit(ply);
                state.analyse(engine);
            }
            // These start or stop work, which is the part of `Gui`.
            Action::Hint
            | Action::Restart { .. }
            | Action::Review
            | Action::CloseReview
            | Action::RollOut { .. }
            | Action::EndRollout => {}
        }
        Ok(())
    }
}
