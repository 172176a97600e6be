//! The line protocol, on the real binary.

mod answers;
mod hostile;
mod input;
mod manual;
mod options;
mod order;
mod play;
mod process;
mod quitting;
mod resources;
mod searching;
mod vectors;
