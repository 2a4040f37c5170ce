//! A designer's questions. Each has a `run` that takes its typed request and gives plain results.

pub mod army;
pub mod balance;
pub mod book;
pub mod budget;
pub mod builds;
pub mod compare;
pub mod league;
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
#[cfg(test)]
mod error_rate;
mod evolve;
mod faction;
mod fights;
pub mod finals;
mod fingerprint;
mod gear;
mod grid;
mod outcome;
mod random;
mod regression;
mod respend;
mod roster;
pub mod so_far;
pub mod stalemate;
mod variant;
mod varying;
mod verdict;
pub mod versions;
pub mod worth;

use batch::play_all;
use battlefield::Battlefield;
pub use battlefield::List;
pub use cache::Cache;
pub use case::{Case, Settings};
pub use context::Context;
pub use difference::Difference;
pub use faction::{Faction, Factions};
pub use gear::GearId;
pub use grid::{Grid, coordinates};
pub use outcome::Outcome;
use respend::respending;
pub use roster::Roster;
pub use variant::{Build, Gap, Variant, gaps};
use variant::{across, changed, respent};
pub use verdict::{Goal, Reading, Verdict};
