//! Results on disk, replaced whole or not at all.
//!
//! New results are written to a hidden folder beside the old ones, and the two then change places. A
//! manifest in each lists what the tool wrote there; whatever else the old one holds is moved across.
//! A kill at any step leaves a state that the next run puts right.

mod swap;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use swap::Swap;

/// A place for one command's results.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    /// Checks that results could be written there, and leaves no trace of having done so.
    pub fn prepare(path: &Path) -> Result<Self, String> {
        let real = resolve(path).map_err(|error| complaint(path, &error))?;
        // The swap writes both in the folder and beside it. Either may have yet to be made.
        for place in real.ancestors().take(2) {
            let existing = place.ancestors().find(|place| place.exists()).unwrap_or(place);
            let probe = match existing.is_dir() {
                true => tempfile::tempfile_in(existing).map(drop),
                false => Err(ErrorKind::NotADirectory.into()),
            };
            // Only the kind, since the full error names the probe.
            probe.map_err(|error| complaint(existing, &error.kind().into()))?;
        }
        Ok(Self { path: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts `files` in the place of all that the tool wrote here before. A user's file that has the name
    /// of one of them is kept under another: `report.html` as `report.kept.html`.
    pub fn replace(&self, files: &[(String, Vec<u8>)]) -> Result<(), String> {
        resolve(&self.path)
            .and_then(|real| Swap::begin(real)?.replace(files))
            .map_err(|error| complaint(&self.path, &error))
    }
}

/// Writes one file whole or not at all, making its folder if need be.
pub fn write_file(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), String> {
    let path = path.as_ref();
    let write = || -> io::Result<()> {
        // A device or a pipe must be written to, not replaced.
        if path.exists() && !path.is_file() {
            return fs::write(path, &bytes);
        }
        let real = resolve(path)?;
        let folder = real.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        // Made by hand, because a temporary file's own permissions would keep other users out.
        let mut file =
            tempfile::Builder::new().prefix(".ifsim-").make_in(folder, |path| fs::File::create_new(path))?;
        file.as_file_mut().write_all(bytes.as_ref())?;
        file.persist(&real)?;
        Ok(())
    };
    write().map_err(|error| complaint(path, &error))
}

/// Where a path leads, even through a link to what does not exist yet. Renaming a link would replace
/// the link, and not what it stands for.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => resolve(&path.with_file_name(target)),
            Err(_) => std::path::absolute(path),
        },
        found => found,
    }
}

fn complaint(path: &Path, error: &io::Error) -> String {
    let help = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "Free some space",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "Move the file that is in the way",
        ErrorKind::PermissionDenied => "Check its permissions and close any program that has it open",
        _ => "Check the path",
    };
    let path = super::printable(&path.to_string_lossy());
    format!("cannot write to {path}: {error}. {help}, or choose another place with --out")
}
