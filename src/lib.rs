//! A Monte Carlo balance simulator for the Infinite Frontiers dice-pool game.
//!
//! Load a [`Scenario`], change values by their dotted paths, run it, and read its figures:
//!
//! ```
//! use ifsim::{Engine, Options, Scenario};
//!
//! let mut duel = Scenario::load("scenarios/duel.toml")?;
//! let exact = Options::default().engine(Engine::Exact);
//! let in_the_open = duel.run(&exact)?.figure("win.a")?.value;
//! assert!((in_the_open - 0.644682541328).abs() < 1e-11);
//!
//! duel.set("b.cover", "heavy")?;
//! let results = duel.run(&Options::default().trials(100_000).seed(7))?;
//! assert!(results.figure("win.a")?.high < in_the_open);
//! # Ok::<(), ifsim::Error>(())
//! ```
//!
//! Trials are played on rayon's current thread pool, and the results do not depend on its size.

mod api;
mod cli;

pub use api::{Error, Figure, Options, Results, Scenario};
pub use engine::Engine;

/// For the binary and the benchmarks. It is no part of the library, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::rollouts;
    pub use crate::cli::main;
    pub use engine::search::Rollouts;
    pub use engine::{random_bits, random_vectors_drawn};
}
