//! A designer's questions. Each has a `run` that takes its typed request and gives plain results.

pub mod army;
pub mod book;
pub mod builds;
pub mod compare;
pub mod league;
pub mod leaning;
pub mod live;
pub mod map;
pub mod price;
pub mod run;
pub mod sensitivity;
pub mod swap;
pub mod sweep;
pub mod table;
pub mod tactics;
pub mod test;
pub mod trace;
pub mod tune;
pub mod validate;

// What the studies share.
mod batch;
mod battlefield;
mod cache;
mod case;
mod context;
mod difference;
mod equilibrium;
#[cfg(test)]
mod error_rate;
mod evolve;
pub mod finals;
mod fingerprint;
mod gear;
mod grid;
mod outcome;
mod random;
mod respend;
mod roster;
pub mod stalemate;
pub mod ties;
mod variant;
mod varying;
mod verdict;
pub mod worth;

pub use battlefield::List;
pub use cache::Cache;
pub use case::{Case, Settings};
pub use context::Context;
pub use difference::{Difference, with_other_dice};
pub use gear::GearId;
pub use grid::{Grid, coordinates};
pub use outcome::Outcome;
pub use roster::Roster;
pub use variant::{Build, Gap, Variant, gaps};
pub use verdict::{Goal, Reading, Verdict};

use batch::play_all;
use battlefield::Battlefield;
use respend::respending;
use variant::{across, changed, respent};
