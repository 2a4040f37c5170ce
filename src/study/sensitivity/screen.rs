//! Finds, from a few trials, the steps that are worth all of them.

use super::step::{List, Step, VALUES_SHOWN};
use crate::engine::{Effort, Method, derive_seed};
use indexmap::IndexMap;

/// With fewer trials than this, every step has them all.
pub const FEWEST_TRIALS: u64 = 100_000;
/// The first look has one in this many of the trials, and a step that it rules out has one in `ROUGH`.
const FIRST_LOOK: u64 = 48;
const ROUGH: u64 = 24;
/// How many standard errors a step may have been unlucky by.
const DOUBT: f64 = 2.0;
/// The first look has trials of its own, which count in no figure. Otherwise the steps that it rules out
/// would be those whose figures came out too small.
const STREAM: u64 = 1 << 59;

pub fn first_look(method: Method) -> Method {
    let effort = Effort::Trials(method.effort.most_trials() / FIRST_LOOK);
    Method { effort, seed: derive_seed(method.seed, STREAM), ..method }
}

pub fn rough(method: Method) -> Method {
    Method { effort: Effort::Trials(method.effort.most_trials() / ROUGH), ..method }
}

/// For each step of the first look, whether it is plainly too small to be shown in its list.
pub fn too_small(steps: &[Step]) -> Vec<bool> {
    let size = |step: &Step| {
        let difference = step.difference.interval(DOUBT);
        (difference.low.max(-difference.high).max(0.0), difference.high.max(-difference.low))
    };
    // A value is shown by its largest step.
    let mut values = IndexMap::new();
    for step in steps {
        let (_, least) = values.entry(&step.parameter.path).or_insert((step.list(), 0.0));
        *least = size(step).0.max(*least);
    }
    let last_shown = List::ALL.map(|list| {
        let mut sizes: Vec<_> =
            values.values().filter(|(own, _)| *own == list).map(|(_, least)| *least).collect();
        sizes.sort_by(|a, b| b.total_cmp(a));
        sizes.get(VALUES_SHOWN - 1).copied().unwrap_or(0.0)
    });
    let bar = |step: &Step| last_shown[step.list() as usize].max(values[&step.parameter.path].1);
    steps.iter().map(|step| size(step).1 < bar(step)).collect()
}
