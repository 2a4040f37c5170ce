//! Integer tallies that merge, and the figures and intervals made from them.

mod estimate;

pub use estimate::Estimate;
