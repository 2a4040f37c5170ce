//! Integer tallies that merge, and the figures and intervals made from them.

mod estimate;
mod evidence;
mod tally;

pub use estimate::{Bounds, Estimate, Measure, z_for};
pub use evidence::Evidence;
pub use tally::{Layout, Moments, Odds, Record, Tally};
