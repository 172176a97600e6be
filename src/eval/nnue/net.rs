//! What a net file holds.

use std::sync::Arc;

use super::{NetError, Network, file};
use crate::game::Variant;

pub struct Net {
    networks: Vec<Arc<Network>>,
    checksum: u32,
}

impl Net {
    /// `read` gives the bytes of a file, up to as many as it is asked for.
    pub fn load(read: impl FnOnce(usize) -> std::io::Result<Vec<u8>>) -> Result<Self, NetError> {
        Self::from_bytes(&read(file::MOST_BYTES)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let (networks, checksum) = file::decode(bytes)?;
        Ok(Self { networks: networks.into_iter().map(Arc::new).collect(), checksum })
    }

    pub fn networks(&self) -> impl Iterator<Item = &Network> + Clone {
        self.networks.iter().map(|network| &**network)
    }

    /// The network that has learned a variant.
    pub fn network(&self, variant: Variant) -> Option<&Arc<Network>> {
        self.networks.iter().find(|network| network.variants.contains(variant))
    }

    /// Whether it has a network for some variant of this one's family.
    pub fn knows_family_of(&self, variant: Variant) -> bool {
        let mut known = self.networks().flat_map(|network| network.variants.iter());
        known.any(|known| known.rules().family == variant.rules().family)
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
