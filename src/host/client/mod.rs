//! The other end of the protocol: starts any engine, asks it, streams its answers, times it and
//! cancels it. No engine outlives its [`EngineClient`], or this program.

mod engine;
mod failure;
mod link;
mod options;
mod process;
#[cfg(any(windows, test))]
mod relay;
mod spec;
mod think;

pub use engine::EngineClient;
pub use failure::{Failure, Fault};
pub use link::{Hooks, PATIENCE, Stream, Tap};
pub use spec::{EngineSpec, SpecError};
pub use think::Question;
