//! The secret in the workbench's address. It is kept in the user's home, so that bookmarks go on working.

use std::io::{self, Write};
use std::path::Path;

const BYTES: usize = 24;

/// Where it cannot be kept, it holds until the server stops.
pub fn get() -> io::Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    let fresh: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let kept = std::env::home_dir().and_then(|home| keep(&home.join(".ifsim"), &fresh).ok());
    let is_sound = |kept: &String| kept.len() == fresh.len() && kept.chars().all(|c| c.is_ascii_hexdigit());
    Ok(kept.filter(is_sound).unwrap_or(fresh))
}

/// Gives the one that was kept before, if there is one.
fn keep(folder: &Path, fresh: &str) -> io::Result<String> {
    std::fs::create_dir_all(folder)?;
    // Only its owner may read a temporary file.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(fresh.as_bytes())?;
    _ = file.persist_noclobber(folder.join("secret"));
    std::fs::read_to_string(folder.join("secret"))
}
