//! A map's geometry: gap, sight, cover and walk between squares, and the options of a move.
//!
//! Terrain never changes, so what a square sees and how far it is from all others are worked out once,
//! when first asked for, and kept as bits. A move then weighs all of its options at once.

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
pub use sight::{cover, in_sight};
pub use tables::{Map, Zone};
