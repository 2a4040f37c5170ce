//! A map's geometry: gap, sight, cover and walk between squares, and the options of a move.
//!
//! Terrain never changes, so what a square sees and how far it is from all others are worked out once,
//! when first asked for, and kept as bits. A move then weighs all of its options at once.
//!
//! A `Patch` is 16 x 16 squares as 256 bits, which holds a move of up to 7 steps. A table keeps a plane of bits for
//! each binary digit of its numbers. Rows of sight and of walks are made when first asked for, within a budget for all
//! maps; without a row, a question is answered from the grid, to the same result. A move's options are narrowed all
//! at once, and a faster unit's take several patches and a plain search.

mod area;
mod bits;
mod grid;
mod memory;
mod options;
mod planes;
mod scores;
mod sight;
mod tables;
#[cfg(test)]
mod tests;
mod walk;

pub use bits::Patch;
pub use grid::{Grid, Square, Terrain};
pub use options::{Options, Squares};
pub use scores::Scores;
pub use sight::{WITHOUT_COVER, cover, in_sight};
pub use tables::{Map, Zone};
