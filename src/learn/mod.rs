//! What `learn` adds to self-play and training: its recipe, its gatekeeper, and its account of the
//! generations.

mod gate;
mod manifest;
pub mod page;
mod recipe;

#[cfg(test)]
mod tests;

pub use gate::{Gate, Gatekeeper, Verdict};
pub use manifest::{Generation, Manifest, NetFacts, Purpose, Selfplay, Training, cluster_seed};
pub use recipe::{Player, Recipe, RecipeFile};
