//! An engine for Chaturaji, the four-player Indian chess with dice.
//!
//! Most users want the program `chaturaji` and its line protocol. This library is for those who
//! build a bot, a tool or a GUI in Rust.
//!
//! | to | start from |
//! | --- | --- |
//! | follow the rules | [`Position`], [`Turn`] and [`Outcome`] |
//! | throw dice, or weigh the rolls | [`DiceRng`] and [`Variant::rolls`] |
//! | evaluate and search | [`Engine`], [`Limits`] and [`Forecast`] |
//! | read and write games | [`Record`] and [`Records`] |
//! | review a game, or judge many positions | [`Net`] and [`Review`] |
//! | train a player | [`learning`] |
//!
//! `examples/play.rs` plays a game and writes its record. With `default-features = false` the
//! library is the same, and the crates of the program's tools and board, its argument parser
//! among them, are left out.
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

// The core, which touches no file, process, thread or clock.
mod analysis;
#[cfg(feature = "tools")]
mod arena;
mod bench;
mod endgame;
mod engine;
mod eval;
mod game;
#[cfg(any(feature = "board", feature = "web"))]
mod gui;
#[cfg(feature = "tools")]
mod learn;
mod notation;
#[cfg(feature = "tools")]
mod opening;
mod parallel;
mod params;
mod platform;
mod profile;
mod protocol;
mod record;
#[cfg(any(feature = "tools", feature = "web"))]
mod render;
mod search;
mod selfplay;
mod stats;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod tune;

// Its hosts.
mod api;
mod cli;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod host;
#[cfg(feature = "tools")]
mod referee;

pub use api::*;
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "web")]
#[doc(hidden)]
pub use host::web;
