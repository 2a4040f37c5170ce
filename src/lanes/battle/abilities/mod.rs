//! Modifiers, triggers, actions and conditions. A side's entries are compiled into a [`Program`], and a small
//! interpreter plays it. All lanes share its cost, and it skips each entry that no lane needs.

mod actions;
mod effects;
mod evaluate;
mod formula;
mod marks;
mod program;
mod triggers;

pub(crate) use evaluate::view;
pub use evaluate::{Blow, Scene, Sums, View};
pub use marks::{MARK_WORDS, MarkSet, MarkTable, Marks};
pub use program::{Program, Saved};
