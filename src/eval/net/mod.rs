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
    is_sharpened: bool,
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

    /// The net with its odds as trained. Training learns from the net's own forecasts, so it would
    /// sharpen sharpened ones again and again.
    #[cfg(feature = "tools")]
    pub fn unsharpened(self) -> Self {
        Self { is_sharpened: false, ..self }
    }

    /// The power to which the odds of winning are raised. As trained, a network rates the
    /// favourite's chance too low; these are fitted to games of the engine against itself.
    fn sharpness(&self, variant: Variant) -> f32 {
        match variant {
            _ if !self.is_sharpened => 1.0,
            Variant::Chaturaji => 1.05,
            Variant::Cubic => 1.1,
            Variant::Diceless => 1.2,
        }
    }

    pub fn networks(&self) -> &[Network; NETWORKS] {
        &self.networks
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
