//! Modifiers, conditions, and triggers that touch only their holder or the other unit.
//!
//! A side's entries are compiled into a [`Program`]. A step that one of them concerns calls its twin in
//! `steps.rs`, which unpacks the two units into a `Scene` and plays it as `rules/battle/` does.

mod effects;
mod evaluate;
mod formula;
mod memory;
mod program;
mod scene;
mod steps;

pub use memory::Memory;
pub use program::Program;
