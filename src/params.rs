//! The numbers of the search that a match can vary and `tune` can fit. `profile` has each variant's
//! own values. Scores and margins are in points of lead.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::game::Variant;
use crate::notation::Quoted;

/// The search below the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Algorithm {
    MaxN,
    Paranoid,
    Rollouts,
    Mcts,
}

/// What is known about one of the [`Params`].
pub struct Param {
    pub name: &'static str,
    pub meaning: &'static str,
    pub range: RangeInclusive<f32>,
    /// The searches that read it.
    algorithms: &'static [Algorithm],
    is_for_dice: bool,
}

impl Param {
    pub fn is_read_by(&self, algorithm: Algorithm, variant: Variant) -> bool {
        self.algorithms.contains(&algorithm) && (!self.is_for_dice || variant.rules().has_dice())
    }
}

macro_rules! params {
    ($(#[doc = $meaning:literal] $name:ident = $usual:literal in $range:expr, for $($algorithm:ident)|+ $(, with $dice:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $(#[doc = $meaning] pub $name: f32,)*
        }

        pub const PARAMS: &[Param] = &[$(Param {
            name: stringify!($name),
            meaning: $meaning.trim_ascii(),
            range: $range,
            algorithms: &[$(Algorithm::$algorithm),+],
            is_for_dice: !concat!($(stringify!($dice))?).is_empty(),
        }),*];

        impl Params {
            /// What a variant has unless its profile says otherwise.
            pub const USUAL: Self = Self { $($name: $usual),* };

            /// In the order of [`PARAMS`].
            pub fn values(&self) -> [f32; PARAMS.len()] {
                [$(self.$name),*]
            }

            fn from_values([$($name),*]: [f32; PARAMS.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

params! {
    /// The weight of the bonus for moves with few visits, below the root
    cpuct = 1.42 in 0.05..=20.0, for Mcts;
    /// The same at the root, which explores more since only its last choice counts
    root_cpuct = 11.0 in 0.1..=100.0, for Mcts;
    /// Below the root, the bonus grows as a position's visits to the power of a half plus this
    cpuct_growth = 0.25 in 0.001..=0.5, for Mcts;
    /// With over two seats left, a rival's bonus weighs at least this times the position's visits
    rival_cpuct = 0.8 in 0.001..=20.0, for Mcts;
    /// A move that scores this much below another gets 1/e of its prior
    prior_temperature = 0.76 in 0.05..=10.0, for Mcts;
    /// The same at the root
    root_temperature = 2.0 in 0.05..=10.0, for Mcts;
    /// The prior that the policy's favourite gets on top, so that a sacrifice is tried too
    policy_share = 0.15 in 0.001..=10.0, for Mcts;
    /// A move whose logit is this far below the favourite's gets 1/e of that
    policy_temperature = 2.0 in 0.2..=20.0, for Mcts;
    /// The same as policy_share, at the root
    root_policy_share = 0.3 in 0.001..=10.0, for Mcts;
    /// The visits after which all moves of a position are evaluated
    full_look_visits = 11.0 in 1.0..=1000.0, for Mcts;
    /// How much more a late simulation counts in a mean: its weight is its number to this power
    recency = 0.6 in 0.01..=10.0, for Mcts;
    /// The further simulations that follow a move at once, as a share of its visits so far
    batch_share = 0.25 in 0.001..=4.0, for Mcts;
    /// The most moves that are evaluated in a new position
    evaluated_moves = 3.0 in 1.0..=128.0, for Mcts;
    /// How far below the favourite's logit a move may be, and still be evaluated
    evaluated_logits = 2.5 in 0.1..=50.0, for Mcts;
    /// What any other move is guessed to lose, for each unit of its logit
    points_per_logit = 0.75 in 0.02..=5.0, for Mcts;
    /// The share of a new position's own forecast in its value; the rest is that after its best move
    own_forecast_share = 0.35 in 0.01..=1.0, for Mcts;
    /// The visits that a static score counts for in a mean
    static_visits = 0.36 in 0.02..=20.0, for Mcts;
    /// A turn may be played if no other has this many times its visits
    visits_ratio = 3.8 in 1.05..=50.0, for Mcts;
    /// The mean of the rollouts at their second turn is shrunk as if this many more had found nothing
    shrinkage = 1.6 in 0.05..=50.0, for Rollouts;
    /// The factor by which that grows with each further turn
    shrinkage_growth = 1.8 in 1.0..=5.0, for Rollouts;
    /// How far behind the best a turn may be, and still get its first rollout
    first_margin = 1.05 in 0.05..=20.0, for Rollouts;
    /// The same for later ones, which is divided by the square root of the rollouts so far
    margin = 0.7 in 0.05..=20.0, for Rollouts;
    /// The share by which that widens whenever the best turn has twice as many again
    margin_growth = 0.1 in 0.005..=2.0, for Rollouts;
    /// The turn of rank k gets at most this over k squared times the best turn's rollouts
    rollout_allowance = 9.0 in 1.0..=200.0, for Rollouts;
    /// What is added to the guess for a second move that the first made possible
    dependent_slack = 1.2 in 0.02..=10.0, for Rollouts | MaxN | Paranoid, with dice;
    /// The same for two independent moves, as a share of what the better one gains or loses
    independent_slack = 0.4 in 0.01..=5.0, for Rollouts | MaxN | Paranoid, with dice;
    /// Multiplies the number of the root's turns that are deepened, and their margin
    root_width = 1.0 in 0.1..=1000.0, for MaxN | Paranoid;
    /// The same for the turns below the root
    reply_width = 1.0 in 0.1..=1000.0, for MaxN;
    /// The rolls that are followed after the first throw, for each turn still to search
    sampled_rolls = 1.0 in 0.5..=10.0, for MaxN, with dice;
}

/// Values that take the place of a variant's own, as in `cpuct=2,margin=0.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides(pub [Option<f32>; PARAMS.len()]);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ParamError {
    #[error("{0} is no number of the search; expected a name from 'chaturaji tune --list'")]
    Name(Quoted),
    #[error("{value} is not valid for {name}; expected a number from {} to {}", .range.start(), .range.end())]
    Value { name: &'static str, value: Quoted, range: RangeInclusive<f32> },
    #[error("{0} is given twice; expected each name once")]
    Twice(&'static str),
}

/// The place of a number in [`PARAMS`].
pub fn index_of(name: &str) -> Result<usize, ParamError> {
    let index = PARAMS.iter().position(|param| param.name.eq_ignore_ascii_case(name));
    index.ok_or_else(|| ParamError::Name(Quoted::new(name)))
}

impl Overrides {
    pub fn applied_to(&self, params: &Params) -> Params {
        let values = params.values();
        Params::from_values(std::array::from_fn(|index| self.0[index].unwrap_or(values[index])))
    }
}

impl FromStr for Overrides {
    type Err = ParamError;

    fn from_str(text: &str) -> Result<Self, ParamError> {
        let mut overrides = Self::default();
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (name, value) = item.split_once('=').unwrap_or((item, ""));
            let index = index_of(name.trim())?;
            let Param { name, range, .. } = &PARAMS[index];
            let number = value.trim().parse().ok().filter(|number| range.contains(number));
            let number = number.ok_or_else(|| ParamError::Value {
                name,
                value: Quoted::new(value),
                range: range.clone(),
            })?;
            if overrides.0[index].replace(number).is_some() {
                return Err(ParamError::Twice(name));
            }
        }
        Ok(overrides)
    }
}

impl fmt::Display for Overrides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item =
            |(param, value): (&Param, Option<f32>)| Some(format!("{}={}", param.name, value?));
        f.write_str(&PARAMS.iter().zip(self.0).filter_map(item).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overrides_change_what_they_name_and_are_written_as_they_are_read() {
        let overrides: Overrides = " margin = 0.5, CPUCT=2,".parse().unwrap();
        let expected = Params { cpuct: 2.0, margin: 0.5, ..Params::USUAL };
        assert_eq!(overrides.applied_to(&Params::USUAL), expected);
        assert_eq!(overrides.to_string(), "cpuct=2,margin=0.5");
    }

    #[test]
    fn a_bad_override_is_named() {
        for (text, cause) in [
            ("cpuc=2", "'cpuc' is no number of the search"),
            ("cpuct=1,5", "'5' is no number of the search"),
            ("cpuct", "'' is not valid for cpuct; expected a number from 0.05 to 20"),
            ("cpuct=NaN", "'NaN' is not valid"),
            ("cpuct=0", "'0' is not valid"),
            ("cpuct=1 margin=2", "'1 margin=2' is not valid"),
            ("cpuct=1,cpuct=2", "cpuct is given twice"),
        ] {
            let error = text.parse::<Overrides>().unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
