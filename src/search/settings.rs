//! What a search plays for, and what it assumes.

use crate::eval::{Model, Objective};
use crate::game::Variant;
use crate::params::Algorithm;
use crate::profile::Profile;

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

#[derive(Clone)]
pub struct Settings {
    pub model: Model,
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
    /// The strongest play with this model.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            opponents: Opponents::default(),
            selective: true,
            objective: Objective::default(),
            skill: FULL_SKILL,
            multi_pv: 1,
        }
    }

    /// Whether endings are solved. The solver takes each seat to play perfectly, and for itself.
    pub fn solves(&self, variant: Variant) -> bool {
        let guesses_places = self.objective == Objective::Place && !variant.rules().counts_places;
        self.model.solves()
            && self.selective
            && self.skill >= FULL_SKILL
            && self.opponents != Opponents::Paranoid
            && !guesses_places
    }

    pub fn algorithm(&self, variant: Variant) -> Algorithm {
        match self.opponents {
            Opponents::Paranoid => Algorithm::Paranoid,
            Opponents::Auto if self.selective => Profile::of(variant).algorithm,
            Opponents::Auto | Opponents::Selfish => Algorithm::MaxN,
        }
    }
}
