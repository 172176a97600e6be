//! An engine for Chaturaji, the four-player Indian chess with dice.

#![allow(dead_code, unused_imports)]

#[cfg(feature = "tools")]
mod analysis;
#[cfg(feature = "tools")]
mod arena;
#[cfg(feature = "tools")]
mod client;
mod engine;
mod eval;
mod game;
mod notation;
#[cfg(feature = "tools")]
mod record;
#[cfg(feature = "tools")]
mod referee;
mod search;
mod serve;
#[cfg(feature = "tools")]
mod stats;
mod wire;

#[cfg(feature = "board")]
mod board;

mod cli;

#[doc(hidden)]
pub use cli::run;
