//! The networks for one family of rules.

use std::sync::{Arc, LazyLock};

use super::{NetError, Network, file};
use crate::game::{Family, Variant};
use crate::profile::Profile;

/// What a net file holds.
pub struct Net {
    networks: Vec<Arc<Network>>,
    is_sharpened: bool,
    checksum: u32,
}

impl Net {
    /// The net in the program for a variant's family, which is unpacked on first use.
    pub fn embedded(variant: Variant) -> Arc<Self> {
        fn unpack(bytes: &[u8]) -> Arc<Net> {
            Arc::new(Net::from_bytes(bytes).expect("the embedded nets are tested to be sound"))
        }
        static HISTORIC: LazyLock<Arc<Net>> =
            LazyLock::new(|| unpack(include_bytes!("default.net")));
        static MODERN: LazyLock<Arc<Net>> = LazyLock::new(|| unpack(include_bytes!("modern.net")));
        Arc::clone(match variant.rules().family {
            Family::Historic => &HISTORIC,
            Family::Modern => &MODERN,
        })
    }

    /// Whether it has a network for some variant of this one's family.
    pub fn knows_family_of(&self, variant: Variant) -> bool {
        let mut known = self.networks.iter().flat_map(|network| &network.variants);
        known.any(|known| known.rules().family == variant.rules().family)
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
        let is_from_files = self.network(variant).shape.heads > 1;
        if self.is_sharpened {
            Profile::of(variant).sharpness[usize::from(is_from_files)]
        } else {
            1.0
        }
    }

    /// The network that judges a variant: this net's, or else the embedded one's.
    pub fn network(&self, variant: Variant) -> Arc<Network> {
        let find =
            |net: &Self| net.networks.iter().find(|it| it.variants.contains(&variant)).cloned();
        let found = find(self).or_else(|| find(&Self::embedded(variant)));
        found.expect("the embedded nets are tested to know every variant")
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }
}
