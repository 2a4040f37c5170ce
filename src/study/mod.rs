//! A designer's questions, one file each. They take cases and give plain results.

mod batch;
mod case;
mod respend;

pub use batch::play_all;
pub use case::{Case, PRECISIONS, Settings};
pub use respend::{respend, respending};
