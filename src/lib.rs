//! An engine for Chaturaji, the four-player Indian chess with dice.

#![allow(dead_code, unused_imports)]

mod game;
mod notation;
mod wire;
#[cfg(feature = "tools")]
mod record;

mod cli;

#[doc(hidden)]
pub use cli::run;
