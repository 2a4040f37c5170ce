//! What the page may do to files: save changes in place or as a variant, and make and remove scenarios.

mod document;
mod import;
mod in_place;
mod outline;
mod scenarios;
mod splice;
mod stages;
mod variant;

pub use import::{import_map, import_sheet};
pub use in_place::{plan, save_in_place, write};
pub use scenarios::{includes, manage};
pub use variant::save_as;
