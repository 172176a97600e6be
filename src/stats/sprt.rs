//! The sequential probability ratio test, with bounds in normalised Elo.

use std::f64::consts::LN_10;

use super::Sample;

/// The normalised Elo of a mean that is one standard deviation above zero.
pub(super) const ELO_PER_DEVIATION: f64 = 800.0 / LN_10;

/// Tests H0, that the normalised Elo is `elo0`, against H1, that it is `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elos: [f64; 2],
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SprtError {
    #[error("elo0 must be less than elo1, and both within 10000 of zero")]
    Elos,
    #[error("alpha and beta must be above 0, and add up to less than 1")]
    Risks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub enum Verdict {
    H0,
    H1,
    #[cfg_attr(feature = "tools", serde(rename = "open"))]
    Open,
}

impl Sprt {
    pub fn new(elos: [f64; 2], alpha: f64, beta: f64) -> Result<Self, SprtError> {
        if !(-1e4 <= elos[0] && elos[0] < elos[1] && elos[1] <= 1e4) {
            return Err(SprtError::Elos);
        }
        if !(alpha.is_normal() && beta.is_normal() && alpha.min(beta) > 0.0 && alpha + beta < 1.0) {
            return Err(SprtError::Risks);
        }
        Ok(Self { elos, alpha, beta })
    }

    pub fn elos(&self) -> [f64; 2] {
        self.elos
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of the groups' totals, taken to be normal with the deviation that
    /// suits each hypothesis best. One group can move it only so far, so a few alike decide nothing.
    pub fn llr(&self, sample: &Sample) -> f64 {
        let observed = sample.mean_over_magnitude();
        let [null, alternative] = self.elos.map(|elo| {
            let effect = elo / ELO_PER_DEVIATION;
            let pull = effect * observed;
            // The root mean square over the most likely deviation.
            let precision = (pull + (pull * pull + 4.0).sqrt()) / 2.0;
            precision.ln() + pull * precision - (precision * precision + effect * effect) / 2.0
        });
        if sample.groups() == 0 { 0.0 } else { sample.groups() as f64 * (alternative - null) }
    }

    pub fn verdict(&self, llr: f64) -> Verdict {
        match self.bounds() {
            [lower, _] if llr <= lower => Verdict::H0,
            [_, upper] if llr >= upper => Verdict::H1,
            _ => Verdict::Open,
        }
    }
}
