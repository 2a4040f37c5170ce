//! Results on disk. Whatever goes wrong, no file is ever half written.

mod file;
mod folder;
#[cfg(test)]
mod tests;

pub use file::{NewFile, create_files, turn_to_write, write_file};
pub use folder::Folder;
