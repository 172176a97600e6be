//! Saving the game at every change, and when another game takes its place.

use super::backend::{Slot, Store, StoreError};
use super::format::{encode, read};
use crate::gui::refusal::ActionError;
use crate::gui::state::State;

pub struct Autosave {
    store: Box<dyn Store>,
    slot: Option<Box<dyn Slot>>,
    /// What the slot holds, if that is known.
    written: Option<String>,
    /// Why the last save failed.
    trouble: Option<String>,
    /// Why the newest game could not be opened at the start. It is left as it is.
    passed_over: Option<String>,
    is_abandoned: bool,
}

impl Autosave {
    /// With the game that this board had open, or else the newest one that no other board has.
    pub fn start(store: Box<dyn Store>) -> (Self, Option<State>) {
        let mut autosave = Self {
            store,
            slot: None,
            written: None,
            trouble: None,
            passed_over: None,
            is_abandoned: false,
        };
        let own = autosave.store.last_open();
        let mut games = autosave.store.list();
        games.sort_by_key(|&(id, _)| Some(id) != own);
        for (id, _) in games {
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

    pub fn warning(&self) -> Option<String> {
        let unsaved = |cause| {
            format!("This game is not being kept, so save its record under Games. {cause}.")
        };
        self.trouble.as_ref().map(unsaved).or(self.passed_over.clone())
    }

    /// Play goes on if this fails, under a warning.
    pub fn save(&mut self, state: &State) {
        let text = encode(state);
        if self.written.as_ref() != Some(&text) {
            let slot = self.slot.take().map_or_else(|| self.store.lock(None), Ok);
            let saved = slot.and_then(|slot| self.slot.insert(slot).write(&text, None));
            self.trouble = saved.err().map(|error| error.to_string());
            self.written = self.trouble.is_none().then_some(text);
        }
    }

    /// Saves it as the newest game, even if it has not changed.
    pub fn renew(&mut self, state: &State) {
        self.written = None;
        self.save(state);
    }

    pub fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// Lets the next game take the place of this one, saved or not.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    /// Lets go of `state`, unless it would be lost. The next save starts a new game.
    pub fn close(&mut self, state: &State) -> Result<(), ActionError> {
        if self.trouble.is_some() && !state.is_blank() && !std::mem::take(&mut self.is_abandoned) {
            self.save(state);
            self.trouble.clone().map_or(Ok(()), |cause| Err(ActionError::NotSaved(cause)))?;
        }
        self.passed_over = None;
        self.is_abandoned = false;
        self.written = None;
        self.slot
            .take()
            .filter(|_| state.is_blank())
            .into_iter()
            .for_each(|mut slot| slot.discard());
        Ok(())
    }

    /// Exchanges `state` for a saved game.
    pub fn exchange(&mut self, state: &State, id: u64) -> Result<State, ActionError> {
        let (slot, opened) = self.open(id)?;
        self.close(state)?;
        self.slot = Some(slot);
        Ok(opened)
    }
}
