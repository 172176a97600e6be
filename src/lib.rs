//! An engine for Chaturaji, the four-player Indian chess with dice.

#![allow(dead_code, unused_imports)]

#[cfg(feature = "tools")]
mod client;
mod engine;
mod eval;
mod game;
mod notation;
#[cfg(feature = "tools")]
mod record;
mod search;
mod serve;
mod wire;

#[cfg(feature = "board")]
mod board;

mod cli;

#[doc(hidden)]
pub use cli::run;
