//! What the page may do to files: save changes in place or as a variant, and make and remove scenarios.

mod document;
mod in_place;
mod scenarios;
mod stages;
mod variant;

pub use in_place::{plan, write};
pub use scenarios::{import, includes, manage};
pub use variant::save_as;
