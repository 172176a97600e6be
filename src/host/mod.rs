//! What the core is given by the system: files, processes, threads, signals and the clock.

#[cfg(feature = "board")]
pub mod board;
#[cfg(feature = "tools")]
pub mod client;
#[cfg(feature = "tools")]
mod content;
#[cfg(feature = "tools")]
pub mod files;
#[cfg(feature = "tools")]
pub mod interrupt;
mod memory;
pub mod native;
#[cfg(feature = "tools")]
pub mod output;
#[cfg(feature = "tools")]
pub mod signal;
pub mod stdio;
#[cfg(feature = "web")]
pub mod web;
