//! What a host must offer for keeping games.

use std::error::Error;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another tab or running board has it open")]
    InUse,
    /// With the place, as the person can find it.
    #[error("{0}: {1}")]
    Failed(String, Box<dyn Error + Send + Sync>),
}

/// Texts by number.
pub trait Store {
    /// Each game's number, with the milliseconds from 1970 to its last change; the newest first.
    fn list(&self) -> Vec<(u64, u64)>;

    /// The game that this board had open before it was reloaded, if the host knows.
    fn last_open(&self) -> Option<u64> {
        None
    }

    /// Where a game is, as the person can find it.
    fn place(&self, id: u64) -> String;

    fn read(&self, id: u64) -> Result<String, StoreError>;

    /// The right to write a game, or with no `id`, a new one.
    fn lock(&self, id: Option<u64>) -> Result<Box<dyn Slot>, StoreError>;
}

/// The sole right to write one game, for as long as it is held.
pub trait Slot {
    fn id(&self) -> u64;

    /// Replaces the game in one step, so that a crash leaves the old one or the new one. It counts as changed
    /// now, unless another time is given.
    fn write(&mut self, text: &str, changed: Option<u64>) -> Result<(), StoreError>;

    /// Removes the game. If that fails, a game that nobody wants stays.
    fn discard(&mut self);
}
