//! Keeping the table on the shelf: at every change, and when another game takes its place.

use super::shelf::{Shelf, ShelfError, Slot};
use super::table::Table;

pub struct Keeper {
    shelf: Shelf,
    slot: Option<Slot>,
    /// Why the last save failed.
    trouble: Option<String>,
    /// Why the newest game could not be opened at the start. Its file is left as it is.
    passed_over: Option<String>,
}

impl Keeper {
    /// With the newest game that no other board has open.
    pub fn start(shelf: Shelf) -> (Self, Option<Table>) {
        let mut keeper = Self { shelf, slot: None, trouble: None, passed_over: None };
        for (id, _) in keeper.shelf.ids() {
            match keeper.shelf.open(id) {
                Ok((slot, table)) => return (Self { slot: Some(slot), ..keeper }, Some(table)),
                Err(ShelfError::InUse) => {}
                Err(error) => {
                    keeper.passed_over.get_or_insert(format!("A game was passed over: {error}."));
                }
            }
        }
        (keeper, None)
    }

    pub fn id(&self) -> Option<u64> {
        self.slot.as_ref().map(|slot| slot.id)
    }

    pub fn warning(&self) -> Option<&str> {
        self.trouble.as_deref().or(self.passed_over.as_deref())
    }

    /// Play goes on if this fails, under a warning.
    pub fn save(&mut self, table: &Table) {
        let slot = self.slot.take().map_or_else(|| self.shelf.claim(), Ok);
        self.trouble =
            slot.and_then(|slot| self.slot.insert(slot).write(table)).err().map(|error| {
                format!("This game is not being kept, so save its record under Games. {error}.")
            });
    }

    /// Puts another table on the shelf, beside the one in play.
    pub fn set_aside(&mut self, table: &Table) {
        if let Err(error) = self.shelf.claim().and_then(|mut slot| slot.write(table)) {
            self.passed_over = Some(format!("The earlier turns could not be kept: {error}."));
        }
    }

    /// Lets go of `table`; the next save starts a new file.
    pub fn close(&mut self, table: &Table) {
        self.passed_over = None;
        self.slot.take().filter(|_| table.is_blank()).into_iter().for_each(Slot::discard);
    }

    /// Exchanges `table` for a game on the shelf.
    pub fn exchange(&mut self, table: &Table, id: u64) -> Result<Table, ShelfError> {
        let (slot, opened) = self.shelf.open(id)?;
        self.close(table);
        self.slot = Some(slot);
        Ok(opened)
    }
}
