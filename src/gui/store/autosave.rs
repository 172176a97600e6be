//! Saving the game at every change, and when another game takes its place.

use super::backend::{Slot, Store, StoreError};
use super::format::{encode, read};
use crate::gui::state::State;

pub struct Autosave {
    store: Box<dyn Store>,
    slot: Option<Box<dyn Slot>>,
    /// Why the last save failed.
    trouble: Option<String>,
    /// Why the newest game could not be opened at the start. It is left as it is.
    passed_over: Option<String>,
}

impl Autosave {
    /// With the newest game that no other board has open.
    pub fn start(store: Box<dyn Store>) -> (Self, Option<State>) {
        let mut autosave = Self { store, slot: None, trouble: None, passed_over: None };
        for (id, _) in autosave.store.list() {
            match autosave.open(id) {
                Ok((slot, state)) => return (Self { slot: Some(slot), ..autosave }, Some(state)),
                Err(StoreError::InUse) => {}
                Err(error) => {
                    autosave.passed_over.get_or_insert(format!("A game was passed over: {error}."));
                }
            }
        }
        (autosave, None)
    }

    fn open(&self, id: u64) -> Result<(Box<dyn Slot>, State), StoreError> {
        // The first reading only keeps a wrong number from leaving a lock behind.
        read(&*self.store, id)?;
        Ok((self.store.lock(Some(id))?, read(&*self.store, id)?))
    }

    pub fn id(&self) -> Option<u64> {
        self.slot.as_ref().map(|slot| slot.id())
    }

    pub fn warning(&self) -> Option<&str> {
        self.trouble.as_deref().or(self.passed_over.as_deref())
    }

    /// Play goes on if this fails, under a warning.
    pub fn save(&mut self, state: &State) {
        let slot = self.slot.take().map_or_else(|| self.store.lock(None), Ok);
        self.trouble =
            slot.and_then(|slot| self.slot.insert(slot).write(&encode(state))).err().map(|error| {
                format!("This game is not being kept, so save its record under Games. {error}.")
            });
    }

    /// Saves another game, beside the one in play.
    pub fn set_aside(&mut self, state: &State) {
        if let Err(error) = self.store.lock(None).and_then(|mut slot| slot.write(&encode(state))) {
            self.passed_over = Some(format!("The earlier turns could not be kept: {error}."));
        }
    }

    /// Lets go of `state`; the next save starts a new game.
    pub fn close(&mut self, state: &State) {
        self.passed_over = None;
        self.slot
            .take()
            .filter(|_| state.is_blank())
            .into_iter()
            .for_each(|mut slot| slot.discard());
    }

    /// Exchanges `state` for a saved game.
    pub fn exchange(&mut self, state: &State, id: u64) -> Result<State, StoreError> {
        let (slot, opened) = self.open(id)?;
        self.close(state);
        self.slot = Some(slot);
        Ok(opened)
    }
}
