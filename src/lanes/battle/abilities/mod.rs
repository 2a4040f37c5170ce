//! Modifiers, triggers, actions, conditions and counters. A side's entries are compiled into a [`Program`], and a small
//! interpreter plays it. All lanes share its cost, and it skips each entry that no lane needs.

mod actions;
mod counters;
mod effects;
mod evaluate;
mod formula;
mod givers;
mod marks;
mod memory;
mod program;
mod triggers;

pub(crate) use evaluate::view;
pub use evaluate::{Blow, Scene, Sums, View};
pub use marks::{MARK_WORDS, MarkSet, MarkTable, Marks};
pub use memory::Memory;
pub use program::{Program, Saved};
