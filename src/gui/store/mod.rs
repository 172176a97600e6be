//! Saved games: where they are kept, in what form, and when they are written.

mod autosave;
mod backend;
mod findings;
mod format;
mod migration;
mod stored;

pub use autosave::Autosave;
pub use backend::{Slot, Store, StoreError};
#[cfg(feature = "web")]
pub use findings::StoredTurn;
#[cfg(feature = "web")]
pub use format::is_blank;
pub use format::{add, amend, read, reopened};
pub use migration::kind_of_untagged;
