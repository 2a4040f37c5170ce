//! Where files are: on a disk, or in a browser's memory.

#[cfg_attr(target_family = "wasm", path = "memory.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod files;

pub use files::*;

/// What has a name in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File { is_read_only: bool },
    Folder,
    Link,
}
