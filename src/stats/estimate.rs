//! Figures and their intervals.

use statrs::distribution::{ContinuousCDF, Normal};

/// Standard errors on either side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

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

    /// A fraction gets a Wilson interval, on the sample size that its variance implies.
    pub fn interval(self, z: f64) -> Estimate {
        let Self { value, variance, trials, .. } = self;
        if trials == 0 {
            return Estimate::exact(value);
        }
        if !self.is_fraction {
            let margin = z * variance.sqrt();
            return Estimate { value, low: (value - margin).max(0.0), high: value + margin };
        }
        let spread = value * (1.0 - value);
        let size = if variance > 0.0 && spread > 0.0 { spread / variance } else { trials as f64 };
        let (centre, scale) = (value + z * z / (2.0 * size), 1.0 + z * z / size);
        let margin = z * (spread.max(0.0) / size + z * z / (4.0 * size * size)).sqrt();
        let low = if value == 0.0 { 0.0 } else { ((centre - margin) / scale).clamp(0.0, value) };
        let high = if value == 1.0 { 1.0 } else { ((centre + margin) / scale).clamp(value, 1.0) };
        Estimate { value, low, high }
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
            is_fraction: true,
        });
        Self { value: sum.value.min(most), ..sum }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(hits: u64, trials: u64) -> Estimate {
        let value = hits as f64 / trials as f64;
        Measure { value, variance: value * (1.0 - value) / trials as f64, trials, is_fraction: true }
            .estimate()
    }

    #[test]
    fn a_share_gets_the_wilson_interval() {
        let Estimate { low, high, .. } = share(81, 263);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low}..{high}");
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
