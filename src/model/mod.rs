//! What a scenario is, in three stages: a [`Node`] tree of keys as they were written, the typed
//! [`Spec`] that is read from it, and the [`Scenario`] of plain numbers that the spec resolves to.

mod fault;
mod formula;
pub mod keys;
mod knobs;
pub mod limits;
mod path;
mod prune;
mod resolve;
pub mod scenario;
mod schema;
pub mod spec;
mod tree;

pub use fault::{Fault, Faults, Place, Placed, Result, Source, did_you_mean, list, nearest};
pub use formula::Formula;
pub use knobs::Knob;
pub use path::Change;
pub use resolve::Budget;
pub use scenario::Scenario;
pub use schema::json_schema;
pub use spec::Spec;
pub use tree::{Node, Value};
