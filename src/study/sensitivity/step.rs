//! One step in one value.

use crate::Difference;
use model::keys::Origin;
use model::{Parameter, Value};
use stats::Measure;

/// How many values each list shows.
pub const VALUES_SHOWN: usize = 8;

#[derive(Clone, Debug)]
pub struct Step {
    pub parameter: Parameter,
    pub to: Value,
    /// The item that this step takes away.
    pub without: Option<String>,
    /// Whether the step makes a build illegal.
    pub breaches: bool,
    pub difference: Difference,
    /// Whether the difference is more than noise.
    pub is_real: bool,
    /// The share of fights that run out of rounds after the step.
    pub out_of_rounds: Measure,
    /// It was plainly too small for its list, and so had fewer trials.
    pub is_rough: bool,
}

/// The lists that steps are ranked in. A change to the rules would otherwise top every unit's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The units, their gear, the sides and the field.
    Scenario,
    /// Rules that the books can be read otherwise on.
    Readings,
    /// Rules that the books leave open.
    Assumptions,
    /// Rules that the books state, or that the designer has set.
    Settled,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Scenario, Self::Readings, Self::Assumptions, Self::Settled];
}

impl Step {
    pub fn list(&self) -> List {
        match self.parameter.key.origin {
            _ if !self.parameter.path.starts_with("rules.") => List::Scenario,
            Some(Origin::Reading) if self.parameter.is_default() => List::Readings,
            Some(Origin::Assumed) if self.parameter.is_default() => List::Assumptions,
            _ => List::Settled,
        }
    }
}
