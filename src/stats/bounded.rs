//! A figure as it is reported, which claims nothing impossible.

use std::fmt;

use super::Estimate;

/// How far sums of rounded numbers may stray past a limit.
const SLACK: f64 = 1e-5;

/// The least and the most that a figure can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Possible(pub f64, pub f64);

impl Possible {
    pub const ANYTHING: Self = Self(f64::NEG_INFINITY, f64::INFINITY);
    pub const SHARE: Self = Self(0.0, 1.0);
    pub const PLACE: Self = Self(1.0, 4.0);

    /// What either allows, and all between.
    pub fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub fn width(self) -> f64 {
        self.1 - self.0
    }
}

/// `Display` takes a precision and a `+`, and writes `2.10 ± 0.40`, `3.25 (1.73 to 4.00)` or `3.25`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounded {
    pub value: f64,
    /// The half-width of the 95% interval, if all of that is possible.
    pub ci95: Option<f64>,
    /// The ends of its possible part, unless that rules nothing out.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// The truth is always possible, so the interval that is left holds it as often as the whole.
    pub fn within(self, Possible(least, most): Possible) -> Bounded {
        let value = self.value.max(least).min(most);
        let fits = |ci95: &f64| value - ci95 >= least - SLACK && value + ci95 <= most + SLACK;
        let telling = self.ci95.filter(|it| fits(it) || value - it > least || value + it < most);
        let interval = telling.map(|ci95| [(value - ci95).max(least), (value + ci95).min(most)]);
        Bounded { value, ci95: self.ci95.filter(fits), interval }
    }
}

impl Bounded {
    /// The same figure on another scale, which `convert` stretches, turns or shifts.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        let ordered = |[one, other]: [f64; 2]| [one.min(other), one.max(other)];
        Self {
            value: convert(self.value),
            ci95: self.ci95.map(|ci95| (convert(ci95) - convert(0.0)).abs()),
            interval: self.interval.map(|ends| ordered(ends.map(&convert))),
        }
    }

    pub fn percent(self) -> Self {
        self.map(|share| 100.0 * share)
    }

    /// Whether all of the interval is below zero.
    pub fn is_negative(&self) -> bool {
        self.interval.is_some_and(|[_, high]| high < 0.0)
    }

    /// Whether all of the interval is above zero.
    pub fn is_positive(&self) -> bool {
        self.interval.is_some_and(|[low, _]| low > 0.0)
    }
}

impl fmt::Display for Bounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(2);
        let plus = if f.sign_plus() { "+" } else { "" };
        let text = |value: f64| {
            let digits = format!("{:.decimals$}", value.abs());
            let is_negative = value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
            format!("{}{digits}", if is_negative { "-" } else { plus })
        };
        f.write_str(&text(self.value))?;
        match (self.ci95, self.interval) {
            (Some(ci95), _) => write!(f, " ± {ci95:.decimals$}"),
            (None, Some([low, high])) => write!(f, " ({} to {})", text(low), text(high)),
            (None, None) => Ok(()),
        }
    }
}
