//! What a scenario is, in three stages: a [`Node`] tree of keys as they were written, the typed
//! [`Spec`] that is read from it, and the [`Scenario`] of plain numbers that the spec resolves to.

pub mod choices;
mod collect;
mod diagnostic;
pub mod formula;
pub mod keys;
pub mod limits;
pub mod map;
pub mod message;
mod parameters;
mod path;
mod prune;
mod resolve;
pub mod scenario;
mod schema;
mod side;
pub mod simd;
pub mod spec;
pub mod stages;
mod tree;

pub use collect::map_of;
pub use diagnostic::{
    Diagnostic, Diagnostics, Place, Placed, Result, Source, did_you_mean, list, nearest, thousands,
};
pub use formula::Formula;
pub use message::{Advice, Part};
pub use parameters::Parameter;
pub use path::Change;
pub use resolve::{Budget, Slots};
pub use scenario::Scenario;
pub use schema::json_schema;
pub use side::SideId;
pub use spec::Spec;
pub use tree::{Node, Value};
