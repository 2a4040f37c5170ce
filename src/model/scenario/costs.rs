//! What a side costs, in a form that a tally of whole numbers can count.

use crate::spec::Points;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Costs {
    pub total: Points,
    /// The power of ten in which losses are counted. It keeps nine digits of the total.
    pub step: Points,
    /// The full cost of one unit of each group, in steps.
    pub steps: Vec<i32>,
}

impl Costs {
    /// From each group's full cost and count.
    pub fn new(groups: &[(Points, i32)]) -> Self {
        let total: Points = groups.iter().map(|(cost, count)| cost.times(*count)).sum();
        let step = 10_u128.pow(total.0.max(1).ilog10().saturating_sub(8));
        let steps = groups.iter().map(|(cost, _)| ((cost.0 + step / 2) / step) as i32);
        Self { total, step: Points(step), steps: steps.collect() }
    }
}
