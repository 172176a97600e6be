//! The subcommands: their arguments, and what they print.

#[cfg(feature = "tools")]
mod analyse;
#[cfg(not(feature = "tools"))]
mod bare;
mod bench;
#[cfg(feature = "board")]
mod board;
#[cfg(feature = "tools")]
mod command;
#[cfg(feature = "tools")]
mod convert;
#[cfg(feature = "tools")]
mod engine_args;
#[cfg(feature = "tools")]
mod error;
#[cfg(feature = "tools")]
mod games_file;
#[cfg(feature = "tools")]
mod learn;
mod logging;
#[cfg(feature = "tools")]
mod manual;
#[cfg(feature = "tools")]
mod net;
#[cfg(feature = "tools")]
mod referee;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod rollout;
#[cfg(feature = "tools")]
mod search_flags;
#[cfg(feature = "tools")]
mod selfplay;
#[cfg(feature = "tools")]
mod shard;
#[cfg(feature = "tools")]
mod terminal;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod tune;

#[cfg(not(feature = "tools"))]
pub use bare::run;
#[cfg(feature = "tools")]
pub use command::run;
