//! The correction that makes an evaluation's chances come true as often as it says.

use std::ops::RangeInclusive;

use crate::game::Variant;

/// The powers to which the odds of the seats are raised. One above 1 rates the favourite higher.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// For the chances to win.
    pub wins: f32,
    /// For the expected places, where they count.
    pub places: f32,
}

impl Calibration {
    pub const NONE: Self = Self { wins: 1.0, places: 1.0 };
    pub const POWERS: RangeInclusive<f32> = 0.25..=4.0;

    /// For an evaluation that has not been fitted. Odds that are right for the places give the
    /// favourite too few wins.
    pub fn unfitted(variant: Variant) -> Self {
        Self { wins: if variant.rules().counts_places { 1.3 } else { 1.0 }, places: 1.0 }
    }
}

/// The variants that a network has learned, each with its calibration.
#[derive(Clone, Debug, PartialEq)]
pub struct Variants(pub Vec<(Variant, Calibration)>);

impl Variants {
    pub fn iter(&self) -> impl Iterator<Item = Variant> + Clone {
        self.0.iter().map(|&(variant, _)| variant)
    }

    pub fn calibration(&self, variant: Variant) -> Option<Calibration> {
        self.0.iter().find(|(known, _)| *known == variant).map(|&(_, calibration)| calibration)
    }

    pub fn contains(&self, variant: Variant) -> bool {
        self.calibration(variant).is_some()
    }

    /// For the nets and checkpoints of versions 1 and 2, which hold no calibration. These are the powers
    /// that they were released with, which depend on whether the network has several heads.
    pub fn of_old_file(variants: impl IntoIterator<Item = Variant>, heads: usize) -> Self {
        let calibrated = |variant| {
            let wins = match variant {
                Variant::Chaturaji => [1.05, 0.95],
                Variant::Cubic => [1.1, 0.89],
                Variant::Diceless => [1.2, 1.22],
                Variant::Modern => [1.3, 1.3],
            };
            (variant, Calibration { wins: wins[usize::from(heads > 1)], places: 1.0 })
        };
        Self(variants.into_iter().map(calibrated).collect())
    }
}
