//! The learned evaluation: an efficiently updatable neural network over pieces and threats, seen
//! from the mover's seat, with a policy over moves.

mod accumulator;
pub mod byte_rows;
mod cache;
mod dense;
pub mod features;
pub mod file;
pub mod layers;
pub mod moves;
mod net;
pub mod nets;
mod network;
pub mod outputs;
mod quad;
mod recent;
pub mod shape;
mod simd;

pub use accumulator::Nnue;
pub use file::{MAGIC, NetError};
pub use net::Net;
pub use nets::Nets;
pub use network::Network;
pub use simd::{Kernel, Simd, SimdPath};
