//! A designer's questions, one file each. They take cases and give plain results.

mod arena;
mod batch;
pub mod builds;
mod case;
mod compare;
mod difference;
mod equilibrium;
#[cfg(test)]
mod error_rate;
mod grid;
pub mod league;
pub mod price;
mod respend;
mod sensitivity;
mod simplex;
pub mod table;
mod tune;
mod variant;
mod verdict;

pub use arena::Arena;
pub use batch::play_all;
pub use case::{Case, PRECISIONS, Settings};
pub use compare::{Comparison, compare};
pub use difference::Difference;
pub use grid::{Grid, coordinates};
pub use respend::respending;
pub use sensitivity::{Sensitivity, Step, sensitivity};
pub use tune::{Candidate, Tuning, tune};
pub use variant::{Build, Variant, across, changed, respent};
pub use verdict::{Goal, Reading, TRIAL_CAP, Verdict, test};
