//! Files and arguments to a tree of keys, with the place of each value.

mod arguments;
mod draft;
mod files;
mod layers;
#[cfg(test)]
mod properties;
mod sheet;
mod stages;
mod stored;
#[cfg(test)]
mod tests;
mod text;
mod toml;
pub mod volume;
pub mod vtt;

pub use arguments::{Axis, axis, change, range, value};
pub use draft::Draft;
pub use files::{Files, Times, times};
pub use sheet::meanings;
pub use stored::RESULT_FORMAT;
pub use toml::parse as parse_toml;
