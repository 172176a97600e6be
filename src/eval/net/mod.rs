//! The learned evaluation: a small network over pieces and threats, seen from the mover's seat.

mod evaluator;
mod file;
pub mod inputs;
pub mod layers;
mod vector;

use std::sync::{Arc, LazyLock};

pub use evaluator::NetEvaluator;
pub use file::NetError;
pub use vector::{Kernel, VectorPath};

use crate::game::Variant;
use layers::Network;

/// The games with dice share one network, and the game without has its own.
pub const NETWORKS: usize = 2;

/// Which of a net's networks judges a variant.
pub fn network_for(variant: Variant) -> usize {
    usize::from(!variant.has_dice())
}

/// What a net file holds: the networks for all variants.
pub struct Net {
    networks: [Network; NETWORKS],
    checksum: u32,
}

impl Net {
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Net>> = LazyLock::new(|| {
            let net = Net::from_bytes(include_bytes!("default.net"));
            Arc::new(net.expect("the embedded net is tested to be sound"))
        });
        Arc::clone(&EMBEDDED)
    }

    pub fn networks(&self) -> &[Network; NETWORKS] {
        &self.networks
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
