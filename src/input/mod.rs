//! Files and arguments to a tree of keys, with the place of each value.

mod arguments;
mod files;
#[cfg(test)]
mod properties;
mod sheet;
mod stored;
mod text;
mod toml;

pub use arguments::{Axis, axis, change, range, value};
pub use files::{Draft, Files};
pub use stored::RESULT_FORMAT;
