//! Saved games: where they are kept, in what form, and when they are written.

mod autosave;
mod backend;
mod format;

pub use autosave::Autosave;
pub use backend::{Slot, Store, StoreError};
pub use format::{read, reopened};
