//! The files of this machine.

use super::Kind;
use std::ffi::OsString;
pub use std::fs::{canonicalize, remove_file};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// A link is not followed.
pub fn kind(path: &Path) -> Option<Kind> {
    let found = path.symlink_metadata().ok()?;
    Some(match found.file_type() {
        kind if kind.is_dir() => Kind::Folder,
        kind if kind.is_file() => Kind::File { is_read_only: found.permissions().readonly() },
        _ => Kind::Link,
    })
}

/// When a file last changed, and its size.
pub fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let found = file.metadata().ok()?;
    Some((found.modified().unwrap_or(SystemTime::UNIX_EPOCH), found.len()))
}

pub fn names(folder: &Path) -> Vec<OsString> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

/// Its first bytes, up to so many.
pub fn read(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
