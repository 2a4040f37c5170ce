//! What a change does to a figure, and whether that is more than noise.

use engine::Figure;
use stats::{Estimate, Measure, ROUNDING, z_for};

/// The chance that any one of a study's differences passes for real when it is noise.
const RISK: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub before: Measure,
    pub after: Measure,
    /// Both come from one run, so they differ by exactly nothing.
    untouched: bool,
    /// The two runs had one seed, so their errors may go together or against each other.
    shares_dice: bool,
}

impl Difference {
    /// Of two independent runs: see [`engine::Stream::Changed`].
    pub fn new(before: &Figure, after: &Figure, untouched: bool) -> Self {
        let (before, after) = (before.measure, if untouched { before.measure } else { after.measure });
        let alike = before.trials == 0 && after.trials == 0 && (before.value - after.value).abs() < ROUNDING;
        Self { before, after, untouched: untouched || alike, shares_dice: false }
    }

    /// The same for runs that may have had one seed. Its interval is wide enough for any correlation.
    pub fn on_shared_dice(self) -> Self {
        Self { shares_dice: true, ..self }
    }

    pub fn interval(self, z: f64) -> Estimate {
        self.of(self.before.interval(z), self.after.interval(z))
    }

    fn of(self, before: Estimate, after: Estimate) -> Estimate {
        match self {
            Self { untouched: true, .. } => Estimate::default(),
            Self { shares_dice: true, .. } => after.minus_correlated(before),
            _ => after.minus(before),
        }
    }

    pub fn estimate(self) -> Estimate {
        self.of(self.before.estimate(), self.after.estimate())
    }

    pub fn size(self) -> f64 {
        self.estimate().value.abs()
    }

    /// Whether it surely takes the figure to the other side of a level.
    pub fn crosses(self, level: f64) -> bool {
        let [before, after] = [self.before, self.after].map(Measure::estimate);
        before.excludes(level) && after.excludes(level) && (before.value < level) != (after.value < level)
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
        self.interval(z).excludes(0.0)
    }
}
