//! The mean of observations that come in independent groups.

/// What stands for one point or one win in a [`Sample`], which adds whole numbers.
pub const ONE: i64 = 1_000_000;

/// Points or wins in units of [`ONE`].
pub fn fixed(value: f32) -> i64 {
    (value * ONE as f32) as i64
}

/// A value with the half-width of its 95% interval, where the data allow one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub ci95: Option<f64>,
}

/// Groups, such as deals, each a total over a count of observations. Within a group these may
/// depend on each other in any way. The sums are exact, so the order of the groups has no effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(any(feature = "tools", feature = "web"), derive(serde::Serialize, serde::Deserialize))]
pub struct Sample {
    groups: i128,
    totals: i128,
    counts: i128,
    total_squares: i128,
    products: i128,
    count_squares: i128,
}

impl Sample {
    pub fn add(&mut self, total: i64, count: u32) {
        self.shift(1, total.into(), count.into());
    }

    /// Takes back a group that was added.
    pub fn remove(&mut self, total: i64, count: u32) {
        self.shift(-1, total.into(), count.into());
    }

    fn shift(&mut self, sign: i128, total: i128, count: i128) {
        self.groups += sign;
        self.totals += sign * total;
        self.counts += sign * count;
        self.total_squares += sign * total * total;
        self.products += sign * total * count;
        self.count_squares += sign * count * count;
    }

    pub fn groups(&self) -> u64 {
        self.groups as u64
    }

    /// The mean of the observations, where `one` is the total that stands for 1.
    pub fn mean(&self, one: i64) -> Estimate {
        let (groups, counts) = (self.groups as f64, self.counts.max(1) as f64);
        let mean = self.totals as f64 / counts;
        let residual_squares = self.total_squares as f64 - 2.0 * mean * self.products as f64
            + mean * mean * self.count_squares as f64;
        let error = (residual_squares.max(0.0) * groups / (groups - 1.0)).sqrt() / counts;
        let ci95 = (self.groups > 1).then(|| student(self.groups() - 1) * error / one as f64);
        Estimate { value: mean / one as f64, ci95 }
    }

    /// The same for a share, which lies between 0 and `most`. At either end the observations do not
    /// scatter, so the interval reaches to the share that would give such groups one time in twenty.
    pub fn share(&self, one: i64, most: f64) -> Estimate {
        let Estimate { value, ci95 } = self.mean(one);
        let is_at_end = value <= 0.0 || value >= most - 1e-9;
        let unseen = most * (1.0 - 0.05_f64.powf(1.0 / self.groups as f64));
        Estimate { value, ci95: ci95.map(|ci95| if is_at_end { ci95.max(unseen) } else { ci95 }) }
    }

    /// Takes the interval from an estimate of this sample, if its few groups may agree by chance.
    pub fn unless_flat(&self, estimate: Estimate) -> Estimate {
        const LEAST_GROUPS: i128 = 10;
        let ci95 = estimate.ci95.filter(|&ci95| ci95 > 1e-6 || self.groups >= LEAST_GROUPS);
        Estimate { ci95, ..estimate }
    }

    /// The mean of the totals over their root mean square, from -1 to 1.
    pub(super) fn mean_over_magnitude(&self) -> f64 {
        match self.total_squares {
            0 => 0.0,
            squares => self.totals as f64 / (squares as f64 * self.groups as f64).sqrt(),
        }
    }
}

/// The 97.5% quantile of Student's t, to about three decimals.
pub(super) fn student(freedom: u64) -> f64 {
    const FEW: [f64; 5] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];
    // The Cornish-Fisher series in powers of one over the degrees of freedom.
    const SERIES: [f64; 5] = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match freedom {
        1..=5 => FEW[freedom as usize - 1],
        _ => SERIES.iter().rev().fold(0.0, |sum, term| term + sum / freedom as f64),
    }
}
