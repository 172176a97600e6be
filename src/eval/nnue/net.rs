//! The networks for one family of rules.

use std::sync::{Arc, LazyLock};

use super::{NetError, Network, file};
use crate::game::Variant;
use crate::profile::Profile;

/// What a net file holds.
pub struct Net {
    networks: Vec<Arc<Network>>,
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

    /// `read` gives the bytes of a file, up to as many as it is asked for.
    pub fn load(read: impl FnOnce(usize) -> std::io::Result<Vec<u8>>) -> Result<Self, NetError> {
        Self::from_bytes(&read(file::MOST_BYTES)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let (networks, checksum) = file::decode(bytes)?;
        Ok(Self {
            networks: networks.into_iter().map(Arc::new).collect(),
            is_sharpened: true,
            checksum,
        })
    }

    /// The net with its odds as trained. Training learns from the net's own forecasts, so it would
    /// sharpen sharpened ones again and again.
    #[cfg(feature = "tools")]
    pub fn unsharpened(&self) -> Self {
        Self { networks: self.networks.clone(), is_sharpened: false, checksum: self.checksum }
    }

    pub(super) fn sharpness(&self, variant: Variant) -> f32 {
        let has_policy = self.network(variant).shape.has_policy;
        if self.is_sharpened {
            Profile::of(variant).sharpness[usize::from(has_policy)]
        } else {
            1.0
        }
    }

    /// The network that judges a variant: this net's, or else the embedded one's.
    pub fn network(&self, variant: Variant) -> Arc<Network> {
        let find =
            |net: &Self| net.networks.iter().find(|it| it.variants.contains(&variant)).cloned();
        let found = find(self).or_else(|| find(&Self::embedded()));
        found.expect("the embedded net is tested to know every variant")
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
