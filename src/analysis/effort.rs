//! How deeply a turn is looked at. A review looks again, more deeply, for as long as a verdict is in doubt.

use std::str::FromStr;

use crate::game::Variant;
use crate::notation::Quoted;
use crate::profile::{Look, Profile};

/// Even without dice, where a depth costs least, a review beyond this would take hours.
pub const MOST_DEPTH: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    any(feature = "tools", feature = "web"),
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Effort {
    Quick,
    #[default]
    Standard,
    Deep,
}

impl Effort {
    pub const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Deep];

    pub fn name(self) -> &'static str {
        ["quick", "standard", "deep"][self as usize]
    }

    fn looks(self, variant: Variant) -> &'static [Look] {
        let looks = &Profile::of(variant).looks;
        match self {
            Self::Quick => &looks[..2],
            Self::Standard => &looks[..4],
            Self::Deep => &looks[2..],
        }
    }
}

impl FromStr for Effort {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            format!("{} is no effort; expected quick, standard or deep", Quoted::new(text))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Scrutiny {
    /// The looks of an effort in turn, until the verdict is sure.
    Adaptive(Effort),
    /// Only the deepest of them.
    Utmost(Effort),
    /// One look of this depth. Nothing is known of its error, so no turn is a close call.
    Depth(u32),
}

impl Scrutiny {
    /// A depth if one is given, and else the usual.
    pub fn of(depth: Option<u32>) -> Self {
        depth.map_or(Self::Adaptive(Effort::Standard), Self::Depth)
    }

    /// Never none.
    pub(super) fn looks(self, variant: Variant) -> Vec<Look> {
        match self {
            Self::Adaptive(effort) => effort.looks(variant).to_vec(),
            Self::Utmost(effort) => Vec::from_iter(effort.looks(variant).last().copied()),
            Self::Depth(depth) => vec![Look { depth, doubt: 0.0 }],
        }
    }

    /// For one thread. A tree that outgrows its table stops seeing further.
    pub(super) fn table_megabytes(self) -> usize {
        match self {
            Self::Depth(24..) => 64,
            _ => 8,
        }
    }

    pub fn deepest(self, variant: Variant) -> u32 {
        self.looks(variant).last().map_or(1, |look| look.depth)
    }
}
