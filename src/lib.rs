//! An engine for Chaturaji, the four-player Indian chess with dice.
//!
//! Most users want the program `chaturaji` and its line protocol. The library offers only
//! positions, turns, dice, and the best turn:
//!
//! ```
//! use std::time::Duration;
//!
//! use chaturaji::{Dice, Position, Variant};
//!
//! let (start, dice) = (Position::start(Variant::Chaturaji), Some(Dice(2, 2)));
//! let best = start.best_turn(dice, Duration::from_millis(10))?.expect("the game is not over");
//! assert_eq!(best, "a1c3c3a5".parse()?);
//! assert_eq!(start.play(dice, best)?.points(), [5, 0, 0, 0]);
//! assert!(start.legal_turns(None).is_err());
//! # Ok::<(), chaturaji::Error>(())
//! ```

// The tools use more of the inner modules than the engine alone does.
#![cfg_attr(not(feature = "board"), allow(dead_code, unused_imports))]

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
#[cfg(feature = "tools")]
mod review;
mod search;
mod serve;
#[cfg(feature = "tools")]
mod stats;
#[cfg(feature = "tools")]
mod train;
mod wire;

#[cfg(feature = "board")]
mod board;

mod api;
mod bench;
mod cli;

pub use api::{Dice, Error, Position, Turn, Variant};
#[doc(hidden)]
pub use cli::run;
