//! A designer's questions, one file each. They take cases and give plain results.

mod arena;
mod batch;
mod case;
mod equilibrium;
pub mod league;
mod respend;

pub use arena::Arena;
pub use batch::play_all;
pub use case::{Case, PRECISIONS, Settings};
pub use respend::{respend, respending};
