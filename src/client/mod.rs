//! The other end of the protocol: starts any engine, asks it, streams its answers, times it and
//! cancels it. No engine outlives its [`Engine`], or this program.

mod args;
mod engine;
mod failure;
mod link;
mod options;
mod process;
mod signal;
mod spec;
mod think;

pub use args::EngineArgs;
pub use engine::{Engine, Hooks, PATIENCE};
pub use failure::{Failure, Fault};
pub use link::{Stream, Tap};
pub use signal::Signal;
pub use spec::{EngineSpec, SpecError};
pub use think::Question;
