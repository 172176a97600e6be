//! The networks for all variants.

use super::layers::Network;
use crate::game::Variant;
use crate::profile::Profile;

/// The games with dice share one network, and the game without has its own.
pub const NETWORKS: usize = 2;

/// Which of a net's networks judges a variant.
pub fn network_for(variant: Variant) -> usize {
    Profile::of(variant).network.0
}

/// What a net file holds: the networks for all variants.
pub struct Net {
    pub(super) networks: [Network; NETWORKS],
    pub(super) is_sharpened: bool,
    pub(super) checksum: u32,
}

impl Net {
    /// The net with its odds as trained. Training learns from the net's own forecasts, so it would
    /// sharpen sharpened ones again and again.
    #[cfg(feature = "tools")]
    pub fn unsharpened(self) -> Self {
        Self { is_sharpened: false, ..self }
    }

    pub(super) fn sharpness(&self, variant: Variant) -> f32 {
        if self.is_sharpened { Profile::of(variant).sharpness } else { 1.0 }
    }

    pub fn networks(&self) -> &[Network; NETWORKS] {
        &self.networks
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
