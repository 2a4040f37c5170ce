//! Integer tallies that merge, and the figures and intervals made from them.

mod estimate;
mod evidence;
mod paired;
pub mod simplex;
mod tally;

pub use estimate::{Bounds, Estimate, Measure, z_for};
pub use evidence::Evidence;
pub use paired::Paired;
pub use tally::{Layout, Moments, Odds, Record, Tally};
