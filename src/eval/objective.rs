//! How much a seat likes a forecast. Scores are in points of lead.

use super::Forecast;
use crate::game::{Seat, Variant};

/// What a certain win is worth to `Objective::Win`: about the lead that buys one, so that the
/// margins of the search suit both objectives.
pub const POINTS_PER_WIN: f32 = 30.0;
/// What a point of lead is worth to `Objective::Win`, which decides once first place is settled.
pub const LEAD_TIE_BREAK: f32 = 0.1;
/// The same two for `Objective::Place`.
pub const POINTS_PER_PLACE: f32 = 10.0;
pub const PLACE_TIE_BREAK: f32 = 0.05;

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
