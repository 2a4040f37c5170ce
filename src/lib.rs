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
/// For the binary. It is no part of the library.
#[doc(hidden)]
pub use cli::main;
pub use engine::Engine;
