//! The subcommands: their arguments, and what they print.

#[cfg(feature = "tools")]
mod analyse;
mod bench;
#[cfg(feature = "board")]
mod board;
mod command;
#[cfg(feature = "tools")]
mod convert;
#[cfg(feature = "tools")]
mod effort;
#[cfg(feature = "tools")]
mod engine_args;
#[cfg(feature = "tools")]
mod error;
#[cfg(feature = "tools")]
mod manual;
#[cfg(feature = "tools")]
mod referee;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod rollout;
#[cfg(feature = "tools")]
mod selfplay;
#[cfg(feature = "tools")]
mod shard;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(feature = "tools")]
mod train;

pub use command::run;
