//! Results on disk. Whatever goes wrong, no file is ever half written.

mod file;
mod folder;
#[cfg(test)]
mod tests;

pub use file::{create_files, write_file};
pub use folder::Folder;
