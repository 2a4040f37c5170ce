//! Finds, from a few trials, the steps that are worth all of them.

use super::step::{List, Step, VALUES_SHOWN};
use engine::{Method, Stream};
use indexmap::IndexMap;

/// With fewer trials than this, every step has them all.
pub const FEWEST_TRIALS: u64 = 100_000;
/// A step that is ruled out has one in this many of the trials.
const ROUGH: u64 = 48;
/// How many standard errors a step may have been unlucky by.
const DOUBT: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Pass {
    /// It has one in this many of the trials.
    part: u64,
    is_last: bool,
}

pub const PASSES: [Pass; 2] = [Pass { part: 256, is_last: false }, Pass { part: 48, is_last: true }];

pub fn rough(method: Method) -> Method {
    method.with_trials(method.effort.most_trials() / ROUGH)
}

impl Pass {
    pub fn method(self, method: Method) -> Method {
        method.stream(Stream::Choosing).part(self.part).with_trials(method.effort.most_trials() / self.part)
    }

    /// For each step, whether it is too small to be shown in its list.
    pub fn too_small(self, steps: &[Step]) -> Vec<bool> {
        let size = |step: &Step| {
            let difference = step.difference.interval(DOUBT);
            (difference.low.max(-difference.high).max(0.0), difference.high.max(-difference.low))
        };
        // A value is shown by its largest step.
        let mut values = IndexMap::new();
        for step in steps {
            let (_, least, largest) = values.entry(&step.parameter.path).or_insert((step.list(), 0.0, 0.0));
            (*least, *largest) = (size(step).0.max(*least), step.difference.size().max(*largest));
        }
        let bars = List::ALL.map(|list| {
            let mut sizes: Vec<_> =
                values.values().filter(|(own, ..)| *own == list).map(|(_, least, _)| *least).collect();
            stats::rank(&mut sizes, |size| *size);
            [0, VALUES_SHOWN - 1].map(|place| sizes.get(place).copied().unwrap_or(0.0))
        });
        let is_small = |step: &Step| {
            let ([first, last], (_, least, largest)) =
                (bars[step.list() as usize], values[&step.parameter.path]);
            // Of two real steps of about one size either will do to show their value, unless it may head its list.
            let is_second = self.is_last && least > 0.0 && step.difference.size() < largest;
            size(step).1 < if is_second { first } else { last.max(least) }
        };
        steps.iter().map(is_small).collect()
    }
}
