//! The learned evaluation: an efficiently updatable neural network over pieces and threats, seen
//! from the mover's seat.

mod accumulator;
pub mod features;
mod file;
pub mod layers;
mod net;
mod simd;

pub use accumulator::Nnue;
pub use file::{MAGIC, NetError};
pub use net::{NETWORKS, Net, network_for};
pub use simd::{Kernel, SimdPath};
