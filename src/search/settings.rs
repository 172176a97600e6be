//! What a search plays for, and what it assumes.

use crate::eval::{Evaluation, Forecast};
use crate::game::{Seat, Variant};
use crate::profile::{Algorithm, Profile};

use super::tuning::{LEAD_TIE_BREAK, PLACE_TIE_BREAK, POINTS_PER_PLACE, POINTS_PER_WIN};

pub const FULL_SKILL: u8 = 20;

/// How the other three seats are assumed to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Opponents {
    /// Whichever [`Algorithm`] measured strongest in the variant.
    #[default]
    Auto,
    /// Each for its own lead.
    Selfish,
    /// All three against the seat that searches.
    Paranoid,
}

impl Opponents {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Selfish, Self::Paranoid];

    pub fn name(self) -> &'static str {
        ["auto", "selfish", "paranoid"][self as usize]
    }
}

/// What the seat that searches plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Objective {
    /// What the variant's rules count: the place or the lead.
    #[default]
    Auto,
    Lead,
    Win,
    Place,
}

impl Objective {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Lead, Self::Win, Self::Place];

    pub fn name(self) -> &'static str {
        ["auto", "lead", "win", "place"][self as usize]
    }

    /// What it stands for in a variant, which is never `Auto`.
    pub fn within(self, variant: Variant) -> Self {
        match self {
            Self::Auto if variant.rules().counts_places => Self::Place,
            Self::Auto => Self::Lead,
            _ => self,
        }
    }

    /// How much `seat` likes a forecast, on the scale of points of lead.
    #[inline(always)]
    pub fn score(self, forecast: &Forecast, seat: Seat) -> f32 {
        match self {
            Self::Auto | Self::Lead => forecast.lead(seat),
            Self::Place => {
                POINTS_PER_PLACE * (2.5 - forecast.place(seat))
                    + PLACE_TIE_BREAK * forecast.lead(seat)
            }
            Self::Win => {
                POINTS_PER_WIN * forecast.wins[seat.index()] + LEAD_TIE_BREAK * forecast.lead(seat)
            }
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    pub evaluation: Evaluation,
    pub opponents: Opponents,
    /// Whether to skip turns and rolls that are unlikely to matter. If not, the search is exact.
    pub selective: bool,
    pub objective: Objective,
    /// From 0 to [`FULL_SKILL`].
    pub skill: u8,
    /// How many of the best turns to report.
    pub multi_pv: usize,
}

impl Settings {
    pub fn algorithm(&self, variant: Variant) -> Algorithm {
        match self.opponents {
            Opponents::Paranoid => Algorithm::Paranoid,
            Opponents::Auto if self.selective => Profile::of(variant).algorithm,
            Opponents::Auto | Opponents::Selfish => Algorithm::MaxN,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::default(),
            opponents: Opponents::default(),
            selective: true,
            objective: Objective::default(),
            skill: FULL_SKILL,
            multi_pv: 1,
        }
    }
}
