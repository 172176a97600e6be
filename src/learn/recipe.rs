//! The settings of `learn`. `recipes/common.toml` explains each key.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::eval::nnue::shape::{BLOCK, MOST_BLOCKS};
use crate::game::Variant;
use crate::selfplay::{Starts, Targets};

/// The net that plays a generation's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Best,
    Latest,
}

#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    #[error("{}", .0.to_string().trim_end())]
    Syntax(#[from] toml::de::Error),
    #[error("{key} is {found}; expected {expected}")]
    Value { key: &'static str, found: String, expected: String },
    #[error("from generation {0} on, lopsided and random add up to more than 100")]
    Starts(u32),
    #[error("{0}")]
    Stage(&'static str),
}

/// The values that a key takes.
trait Allowed<T> {
    fn allows(&self, value: &T) -> bool;
    fn expected(&self) -> String;
}

impl<T: PartialOrd + Debug> Allowed<T> for RangeInclusive<T> {
    fn allows(&self, value: &T) -> bool {
        self.contains(value)
    }

    fn expected(&self) -> String {
        format!("a number from {:?} to {:?}", self.start(), self.end())
    }
}

impl<T: PartialEq + Debug, const N: usize> Allowed<T> for [T; N] {
    fn allows(&self, value: &T) -> bool {
        self.contains(value)
    }

    fn expected(&self) -> String {
        format!("one of {self:?}")
    }
}

macro_rules! recipe {
    ($($key:ident: $kind:ty $(= $allowed:expr)?,)*) => {
        /// How one generation is made.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Recipe {
            $(pub $key: $kind,)*
        }

        /// Changes to a recipe: some keys for all generations, and stages with keys for some.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct RecipeFile {
            $($key: Option<$kind>,)*
            #[serde(default)]
            stage: Vec<RecipeFile>,
            /// The first and the last generation of a stage.
            from: Option<u32>,
            until: Option<u32>,
        }

        impl Recipe {
            /// Whether each value is one that a file may give.
            pub fn check(&self) -> Result<(), RecipeError> {
                RecipeFile { $($key: Some(self.$key),)* ..RecipeFile::default() }.check_keys()
            }
        }

        impl RecipeFile {
            fn apply_keys(&self, recipe: &mut Recipe) {
                $(recipe.$key = self.$key.unwrap_or(recipe.$key);)*
            }

            fn check_keys(&self) -> Result<(), RecipeError> {
                $($(if let Some(found) = self.$key.filter(|value| !$allowed.allows(value)) {
                    let expected = Allowed::<$kind>::expected(&$allowed);
                    return Err(RecipeError::Value { key: stringify!($key), found: format!("{found:?}"), expected });
                })?)*
                Ok(())
            }
        }
    };
}

recipe! {
    player: Player,
    games: u32 = (8..=10_000_000),
    nodes: u32 = (0..=1_000_000),
    quick_games: u32 = (0..=10_000_000),
    lopsided: u32 = (0..=100),
    random: u32 = (0..=100),
    window: u32 = (1..=100),
    passes: u32 = (1..=100),
    rate: f32 = (0.0..=0.01),
    weight_decay: f32 = (0.0..=10.0),
    width: usize = [BLOCK, 2 * BLOCK, 3 * BLOCK, MOST_BLOCKS * BLOCK],
    heads: usize = [1, 2, 4, 8],
    revive: bool,
    lambda: f32 = (0.0..=1.0),
    ending_pieces: usize = (0..=32),
    ending_lambda: f32 = (0.0..=1.0),
    ending_weight: f32 = (1.0..=8.0),
    thin_low_stakes: bool,
    gate_every: u32 = (1..=1000),
    calibration_games: u32 = (0..=20_000),
    gate_rounds: u32 = (2..=100_000),
    gate_movetime: u32 = (1..=60_000),
    gate_margin: f32 = (0.0..=5.0),
    kept_nets: usize = (0..=10_000),
}

impl RecipeFile {
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        let file: Self = toml::from_str(text)?;
        if file.from.or(file.until).is_some() {
            return Err(RecipeError::Stage("from and until belong under a line [[stage]]"));
        }
        file.check_keys()?;
        for stage in &file.stage {
            if !stage.stage.is_empty() {
                return Err(RecipeError::Stage("a stage cannot hold another"));
            }
            if stage.generations().is_empty() {
                return Err(RecipeError::Stage(
                    "a stage has no generation: its until is below its from",
                ));
            }
            stage.check_keys()?;
        }
        let edges =
            file.stage.iter().flat_map(|it| [it.from, it.until.map(|last| last.saturating_add(1))]);
        let is_over = |&number: &u32| {
            let Starts { lopsided, random } =
                file.recipe(Variant::default(), false, number).starts();
            lopsided + random > 100
        };
        match edges.flatten().chain([1]).filter(is_over).min() {
            Some(number) => Err(RecipeError::Starts(number)),
            None => Ok(file),
        }
    }

    fn generations(&self) -> RangeInclusive<u32> {
        self.from.unwrap_or(1)..=self.until.unwrap_or(u32::MAX)
    }

    /// The recipe of the generation with this number: the defaults, and then this file.
    pub fn recipe(&self, variant: Variant, is_from_random: bool, number: u32) -> Recipe {
        const SOUND: &str = "the default recipes are tested to be sound";
        let mut recipe = toml::from_str(include_str!("recipes/common.toml")).expect(SOUND);
        let defaults = [
            variant.rules().has_dice().then_some(include_str!("recipes/dice.toml")),
            is_from_random.then_some(include_str!("recipes/from-random.toml")),
        ];
        let defaults: Vec<Self> =
            defaults.into_iter().flatten().map(|text| toml::from_str(text).expect(SOUND)).collect();
        for file in defaults.iter().chain([self]) {
            file.apply_keys(&mut recipe);
            let stages = file.stage.iter().filter(|stage| stage.generations().contains(&number));
            stages.for_each(|stage| stage.apply_keys(&mut recipe));
        }
        recipe
    }
}

impl Recipe {
    pub fn starts(&self) -> Starts {
        Starts { lopsided: self.lopsided, random: self.random }
    }

    pub fn targets(&self) -> Targets {
        let &Self { lambda, ending_lambda, ending_pieces, ending_weight, .. } = self;
        let thins_low_stakes = self.thin_low_stakes;
        Targets { lambda, ending_lambda, ending_pieces, ending_weight, thins_low_stakes }
    }
}
