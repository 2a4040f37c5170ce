//! Figures and their intervals.

use statrs::distribution::{ContinuousCDF, Normal};

/// Standard errors on either side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// Exact figures that are closer than this differ only by rounding.
pub const ROUNDING: f64 = 1e-12;

/// The largest number below 1, for what is nearly certain.
pub(super) const ALMOST: f64 = 1.0 - f64::EPSILON / 2.0;

/// A value, and the bounds of its 95% interval. All three are equal where the value is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// A figure as it was measured, from which an interval of any confidence can be made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measure {
    pub value: f64,
    /// The square of the value's standard error.
    pub variance: f64,
    /// 0 where the value is exact.
    pub trials: u64,
    /// Whether the figure lies between 0 and 1 by its nature.
    pub is_fraction: bool,
    /// What one trial of a mean can come to. A fraction has no use for it.
    pub bounds: Bounds,
    /// How far the luck of a search for plans could move it, at 95%. No number of trials narrows this.
    pub luck: f64,
}

/// One trial gives a whole number from `least` to `most`, which is shared among `copies`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub least: i32,
    pub most: i32,
    pub copies: u16,
}

/// The standard errors that a normal value exceeds with this probability.
pub fn z_for(risk: f64) -> f64 {
    // Rounded up, so that a platform's logarithm cannot show in a result.
    (Normal::standard().inverse_cdf(1.0 - risk) * 1e4).ceil() / 1e4
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    /// The difference from an independent estimate, by Newcombe's method, which keeps each interval's skew.
    pub fn minus(self, other: Self) -> Self {
        let (value, reach) = (self.value - other.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        Self {
            value,
            low: value - reach(self.value - self.low, other.high - other.value),
            high: value + reach(self.high - self.value, other.value - other.low),
        }
    }

    /// The difference from an estimate whose error may be correlated with this one's, either way.
    pub fn minus_correlated(self, other: Self) -> Self {
        Self { value: self.value - other.value, low: self.low - other.high, high: self.high - other.low }
    }

    /// Whether the two intervals lie apart, with this one the higher.
    pub fn is_surely_above(self, other: Self) -> bool {
        self.low > other.high + ROUNDING
    }

    pub fn excludes(self, value: f64) -> bool {
        value < self.low || value > self.high
    }
}

impl Measure {
    pub fn exact(value: f64, is_fraction: bool) -> Self {
        Self { value, is_fraction, ..Self::default() }
    }

    pub fn estimate(self) -> Estimate {
        self.interval(Z_95)
    }

    /// The share of these trials in which something happened.
    pub fn share(value: f64, trials: u64) -> Self {
        let variance = value * (1.0 - value) / trials.max(1) as f64;
        Self { value, variance, trials, is_fraction: true, ..Self::default() }
    }

    /// For each chance of a distribution, the chance of it or of any that follows.
    pub fn at_least(chances: &[Self]) -> Vec<Self> {
        let trials = chances.iter().map(|chance| chance.trials).max().unwrap_or(0);
        let sums = chances.iter().rev().scan(0.0, |sum: &mut f64, chance| {
            *sum += chance.value;
            // Shares of trials add up to a share of them, but for rounding.
            let value = if trials > 0 { (*sum * trials as f64).round() / trials as f64 } else { *sum };
            Some(if trials > 0 { Self::share(value, trials) } else { Self::exact(value.min(1.0), true) })
        });
        sums.collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// The same mean, where no trial can come to more than this over all its copies.
    pub fn at_most(self, most: i32) -> Self {
        Self { bounds: Bounds { most, ..self.bounds }, ..self }
    }

    /// Wilson's interval between the bounds of one trial, on the sample size that the variance implies.
    /// It is the normal interval where much has been seen, and keeps its width where little has.
    pub fn interval(self, z: f64) -> Estimate {
        self.with_room_for_luck(self.widened(z, 0.0), z)
    }

    /// An interval for a verdict on the plans at hand. Wilson's is too bold about an event that was seen only once or twice.
    pub fn cautious_interval(self, z: f64) -> Estimate {
        self.widened(z, 2.0)
    }

    fn with_room_for_luck(self, Estimate { value, low, high }: Estimate, z: f64) -> Estimate {
        let reach = |sampled: f64| (sampled.powi(2) + (self.luck * z / Z_95).powi(2)).sqrt();
        match self.luck {
            0.0 => Estimate { value, low, high },
            _ => Estimate {
                value,
                low: (value - reach(value - low)).max(0.0),
                high: (value + reach(high - value)).min(1.0),
            },
        }
    }

    /// The interval, with room for this many trials more at either end.
    fn widened(self, z: f64, doubt: f64) -> Estimate {
        let Self { value, variance, bounds: Bounds { least, most, copies }, .. } = self;
        let (least, most, step) = match 1.0 / f64::from(copies.max(1)) {
            _ if self.is_fraction => (0.0, 1.0, 1.0),
            // A bound that the trials have passed is no bound, and must not cut the interval short.
            step if value > f64::from(most) * step + 1e-9 => (f64::from(least) * step, 2.0 * value, step),
            step => (f64::from(least) * step, f64::from(most) * step, step),
        };
        if self.trials == 0 || most <= least {
            return Estimate::exact(value);
        }
        let (trials, range) = (self.trials as f64, most - least);
        let share = ((value - least) / range).clamp(0.0, 1.0);
        let spread = share * (1.0 - share);
        let size_for = |variance: f64| spread * range * range / variance;
        // Trials that hardly varied say little about the variance, so it is given room for a few events
        // that were not seen. They span the whole range at first, and one step once much has varied.
        let varied = variance * trials * trials / (step * step);
        let unseen = z * z * (range * range / (1.0 + varied)).max(step * step) / (trials * trials);
        let size = match spread > 0.0 {
            true => size_for(variance + unseen).max(size_for(variance).min(trials)),
            false => trials,
        };
        let (centre, scale) = (share + z * z / (2.0 * size), 1.0 + z * z / size);
        let margin = z * (spread / size + z * z / (4.0 * size * size)).sqrt();
        let doubt = doubt / if self.is_fraction { trials } else { size };
        let low = if share == 0.0 { 0.0 } else { ((centre - margin) / scale - doubt).max(0.0) };
        let high = if share == 1.0 { 1.0 } else { ((centre + margin) / scale + doubt).min(1.0) };
        Estimate { value, low: (least + low * range).min(value), high: (least + high * range).max(value) }
    }

    /// The fraction that this one leaves. However small this is, it does not leave a certainty.
    pub fn complement(self) -> Self {
        Self {
            value: if self.value > 0.0 { (1.0 - self.value).min(ALMOST) } else { 1.0 - self.value },
            ..self
        }
    }

    /// A weighted sum of independent fractions, whose weights add up to 1 at most.
    pub fn blend(parts: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut most = 1.0;
        let parts = parts.into_iter().inspect(|(weight, part)| {
            if *weight > 0.0 && part.value < 1.0 {
                most = ALMOST;
            }
        });
        let sum = parts.fold(Self::exact(0.0, true), |sum, (weight, part)| Self {
            value: sum.value + weight * part.value,
            variance: sum.variance + weight * weight * part.variance,
            trials: sum.trials + part.trials,
            luck: (sum.luck.powi(2) + (weight * part.luck).powi(2)).sqrt(),
            ..sum
        });
        Self { value: sum.value.min(most), ..sum }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(hits: u64, trials: u64) -> Estimate {
        Measure::share(hits as f64 / trials as f64, trials).estimate()
    }

    #[test]
    fn a_share_gets_the_wilson_interval() {
        let Estimate { low, high, .. } = share(81, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low}..{high}");
    }

    fn mean(value: f64, variance: f64, trials: u64, [least, most]: [i32; 2]) -> Estimate {
        Measure {
            value,
            variance,
            trials,
            is_fraction: false,
            bounds: Bounds { least, most, copies: 1 },
            luck: 0.0,
        }
        .estimate()
    }

    #[test]
    fn a_mean_that_never_varied_still_has_an_interval() {
        let never = mean(0.0, 0.0, 1000, [0, 10]);
        assert!(never.low == 0.0 && (never.high - 10.0 * share(0, 1000).high).abs() < 1e-12, "{never:?}");
        let once = mean(3.0, 0.0, 1, [1, 50]);
        assert!(once.low < 1.5 && once.high > 30.0, "{once:?}");
        assert_eq!(mean(4.0, 0.0, 1000, [4, 4]), Estimate::exact(4.0));
    }

    #[test]
    fn a_mean_that_varied_much_gets_the_normal_interval() {
        let Estimate { low, high, .. } = mean(5.0, 1e-4, 40_000, [1, 50]);
        assert!((low - 4.9804).abs() < 1e-4 && (high - 5.0196).abs() < 1e-4, "{low}..{high}");
    }

    #[test]
    fn one_win_among_draws_is_no_sure_lead() {
        let score = Measure { variance: 0.25 / 1e6, ..Measure::share(0.5005, 1000) };
        assert!(score.estimate().low < 0.498 && score.estimate().high > 0.5028);
    }

    #[test]
    fn rounding_makes_no_certainty() {
        let [almost, sure] = [1e-30, 0.0].map(|value| Measure::exact(value, true).complement());
        assert!(almost.value < 1.0 && sure.value == 1.0);
        assert!(Measure::blend([(0.5, almost), (0.5, sure)]).value < 1.0);
    }

    #[test]
    fn a_sampled_share_is_never_certain() {
        assert!(share(0, 1000).low == 0.0 && share(0, 1000).high > 0.003);
        assert!(share(1000, 1000).high == 1.0 && share(1000, 1000).low < 0.997);
    }
}
