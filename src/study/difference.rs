//! What a change does to a figure, and whether that is more than noise.

use crate::engine::Figure;
use crate::stats::{Estimate, Measure, z_for};

/// Exact figures that are closer than this differ only by rounding.
pub const ROUNDING: f64 = 1e-12;
/// The chance that any one of a study's differences passes for real when it is noise.
const RISK: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub before: Measure,
    pub after: Measure,
    /// Both come from one run, so they differ by exactly nothing.
    untouched: bool,
}

impl Difference {
    pub fn new(before: &Figure, after: &Figure, untouched: bool) -> Self {
        let (before, after) = (before.measure, after.measure);
        let alike = before.trials == 0 && after.trials == 0 && (before.value - after.value).abs() < ROUNDING;
        Self { before, after, untouched: untouched || alike }
    }

    pub fn estimate(self) -> Estimate {
        if self.untouched { Estimate::default() } else { self.after.estimate().minus(self.before.estimate()) }
    }

    pub fn size(self) -> f64 {
        self.estimate().value.abs()
    }

    pub fn is_zero(self) -> bool {
        self.untouched
    }

    pub fn is_sampled(self) -> bool {
        !self.untouched && self.before.trials + self.after.trials > 0
    }

    /// Whether it stands out among this many sampled differences. Of a hundred that are only noise,
    /// five would have a 95% interval that misses zero.
    pub fn is_real(self, among: usize) -> bool {
        let z = z_for(RISK / 2.0 / among.max(1) as f64);
        !self.untouched && self.after.interval(z).minus(self.before.interval(z)).excludes(0.0)
    }
}
