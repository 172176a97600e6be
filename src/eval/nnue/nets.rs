//! The nets of a model: one from a file, and the embedded ones for the variants that it lacks.

use std::sync::{Arc, OnceLock};

use super::{Net, Network};
use crate::eval::Calibration;
use crate::game::{Family, Variant};

#[derive(Clone)]
pub struct Nets {
    own: Option<Arc<Net>>,
    /// It takes the place of the one in the file.
    calibration: Option<Calibration>,
}

impl Nets {
    pub const EMBEDDED: Self = Self { own: None, calibration: None };

    pub fn with(net: Arc<Net>) -> Self {
        Self { own: Some(net), ..Self::EMBEDDED }
    }

    /// The same nets with another calibration.
    pub fn calibrated_as(&self, calibration: Calibration) -> Self {
        Self { calibration: Some(calibration), ..self.clone() }
    }

    /// Whether a variant is judged by the net from a file.
    #[cfg(feature = "tools")]
    pub fn has_own(&self, variant: Variant) -> bool {
        self.own.as_ref().is_some_and(|net| net.network(variant).is_some())
    }

    /// The net that judges a variant.
    pub fn net(&self, variant: Variant) -> &Arc<Net> {
        let own = self.own.as_ref().filter(|net| net.network(variant).is_some());
        own.unwrap_or_else(|| embedded(variant))
    }

    pub fn network(&self, variant: Variant) -> &Arc<Network> {
        self.net(variant).network(variant).expect("the embedded nets know every variant")
    }

    pub fn calibration(&self, variant: Variant) -> Calibration {
        let stored = self.network(variant).variants.calibration(variant);
        self.calibration.or(stored).unwrap_or(Calibration::NONE)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let address = |nets: &Self| nets.own.as_ref().map(Arc::as_ptr);
        address(self) == address(other) && self.calibration == other.calibration
    }
}

/// Where the embedded net of a variant's family is kept, once it has been unpacked.
pub fn slot(variant: Variant) -> &'static OnceLock<Arc<Net>> {
    static NETS: [OnceLock<Arc<Net>>; 2] = [OnceLock::new(), OnceLock::new()];
    &NETS[usize::from(variant.rules().family == Family::Modern)]
}

#[cfg(not(all(feature = "web", target_family = "wasm")))]
fn embedded(variant: Variant) -> &'static Arc<Net> {
    let bytes: &[u8] = match variant.rules().family {
        Family::Historic => include_bytes!("default.net"),
        Family::Modern => include_bytes!("modern.net"),
    };
    let unpack = || Net::from_bytes(bytes).expect("the embedded nets are tested to be sound");
    slot(variant).get_or_init(|| Arc::new(unpack()))
}

/// In a browser the nets are no part of the program.
#[cfg(all(feature = "web", target_family = "wasm"))]
fn embedded(variant: Variant) -> &'static Arc<Net> {
    slot(variant).get().expect("the host fetches a net before it is used")
}
