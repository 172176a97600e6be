//! The networks for one family of rules.

use std::sync::{Arc, OnceLock};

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
    #[cfg(not(all(feature = "web", target_family = "wasm")))]
    pub fn embedded(variant: Variant) -> Arc<Self> {
        let bytes: &[u8] = match variant.rules().family {
            Family::Historic => include_bytes!("default.net"),
            Family::Modern => include_bytes!("modern.net"),
        };
        let unpack =
            || Arc::new(Self::from_bytes(bytes).expect("the embedded nets are tested to be sound"));
        Self::slot(variant).get_or_init(unpack).clone()
    }

    /// In a browser the nets are no part of the program.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn embedded(variant: Variant) -> Arc<Self> {
        Self::slot(variant).get().expect("the host fetches a net before it is used").clone()
    }

    /// Where the usual net for a variant's family is kept.
    pub fn slot(variant: Variant) -> &'static OnceLock<Arc<Self>> {
        static NETS: [OnceLock<Arc<Net>>; 2] = [OnceLock::new(), OnceLock::new()];
        &NETS[usize::from(variant.rules().family == Family::Modern)]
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
