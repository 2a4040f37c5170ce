//! Paths as files and the page write them.

use std::path::{Component, Path, PathBuf};

/// With the slashes that addresses and scenario files use on every system.
pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// How the file `from` would name `file`. Both paths start at the same place.
pub fn relative(file: &Path, from: &Path) -> String {
    let (file, from) = (without_detours(file), without_detours(from.parent().unwrap_or(from)));
    let shared = file.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    slashed(&up.chain(file.components().skip(shared)).collect::<PathBuf>())
}

fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part != Component::ParentDir || !direct.pop() {
            direct.push(part);
        }
    }
    direct
}
