//! The mean difference between pairs of trials.

use super::estimate::{Estimate, z_for};

#[derive(Clone, Copy, Default)]
pub struct Paired {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Paired {
    pub fn with(self, difference: f64) -> Self {
        let Self { count, sum, squares } = self;
        Self { count: count + 1.0, sum: sum + difference, squares: squares + difference * difference }
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count
    }

    fn standard_error(self) -> f64 {
        ((self.squares - self.sum * self.mean()).max(0.0) / (self.count - 1.0).max(1.0) / self.count).sqrt()
    }

    /// The mean in standard errors, and 0 where no pair differs.
    pub fn z(self) -> f64 {
        if self.sum == 0.0 { 0.0 } else { self.mean() / self.standard_error() }
    }

    /// A difference that never came up may still be as common as 3 in all the trials.
    pub fn estimate(self) -> Estimate {
        let (value, error) = (self.mean(), self.standard_error());
        let margin = if error > 0.0 { z_for(0.025) * error } else { 3.0 / self.count };
        Estimate { value, low: value - margin, high: value + margin }
    }
}
