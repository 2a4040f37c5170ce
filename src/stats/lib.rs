//! Integer tallies that merge, and the figures and intervals made from them.

mod additive;
mod estimate;
mod evidence;
mod paired;
mod rank;
pub mod simplex;
mod tally;

pub use additive::{Effect, additive_effects};
pub use estimate::{Bounds, Estimate, Measure, ROUNDING, z_for};
pub use evidence::Evidence;
pub use paired::Paired;
pub use rank::rank;
pub use tally::{Layout, Moments, Odds, Record, Tally};
