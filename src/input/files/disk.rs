//! Finds and reads files, within the limits and the served folder.

use super::{Files, Stack, extension};
use crate::volume::{self, Kind};
use model::limits::{FILE, FILES, INCLUDE_DEPTH};
use model::{Diagnostic, Diagnostics, Place, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each file's time and size, if it is there.
pub type Times = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

pub fn times<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Times {
    files.into_iter().map(|file| (file.clone(), volume::stamp(file))).collect()
}

impl Files {
    pub fn within(root: &Path) -> io::Result<Self> {
        Ok(Self { root: Some(volume::canonicalize(root)?), ..Self::default() })
    }

    /// The files with these extensions in a folder, at any depth, sorted. Links to folders are not followed.
    pub fn list(&self, folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
        let names = volume::names(&self.on_disk(folder)).into_iter();
        let visible = names.filter(|name| !name.to_string_lossy().starts_with(['.', '~']));
        let files = visible.flat_map(|name| match folder.join(name) {
            path if volume::kind(&self.on_disk(&path)) == Some(Kind::Folder) => self.list(&path, extensions),
            path if extensions.contains(&extension(&path).as_str()) => vec![path],
            _ => Vec::new(),
        });
        files.collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub(super) fn on_disk(&self, path: &Path) -> PathBuf {
        self.root.as_ref().map_or(path.into(), |root| root.join(path))
    }

    /// A whole file that is no scenario, of `largest` bytes at most.
    pub fn bytes(&mut self, path: &Path, largest: u64) -> Result<Vec<u8>> {
        Ok(self.read_up_to(largest, path, &Place::default(), &Stack::default())?.1)
    }

    pub(super) fn read(&mut self, path: &Path, place: &Place, stack: &Stack) -> Result<(PathBuf, Vec<u8>)> {
        self.read_up_to(FILE, path, place, stack)
    }

    pub(super) fn read_up_to(
        &mut self,
        largest: u64,
        path: &Path,
        place: &Place,
        stack: &Stack,
    ) -> Result<(PathBuf, Vec<u8>)> {
        let refuse = |problem: &str, help: &str| {
            Diagnostics::from(Diagnostic::error(
                place,
                format!("cannot read {}: {problem}", path.display()),
                help,
            ))
        };
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => {
                refuse("there is no such file", "check its name, and the folder that it is in")
            }
            _ => refuse(&error.to_string(), "check that it is a file that you may read"),
        };
        self.touched.insert(self.on_disk(path));
        let unwritten =
            || Some(volume::canonicalize(self.on_disk(path).parent()?).ok()?.join(path.file_name()?));
        let real = volume::canonicalize(self.on_disk(path))
            .or_else(|error| unwritten().filter(|it| self.staged.contains_key(it)).ok_or(error));
        let real = real.map_err(failed)?;
        if self.root.as_ref().is_some_and(|root| !real.starts_with(root)) {
            return Err(refuse("it is outside the folder that is served", "move it into that folder"));
        } else if self.root.as_ref().is_some_and(|root| is_hidden(&real, root)) {
            return Err(refuse(
                "it is hidden, and hidden files are not served",
                "give it a name without the first dot",
            ));
        } else if stack.open.contains(&real) {
            return Err(refuse("it includes itself, in a cycle", "take this include out"));
        } else if stack.open.len() > INCLUDE_DEPTH || stack.reads > FILES {
            let problem = format!("the limit is {FILES} includes, {INCLUDE_DEPTH} deep");
            return Err(refuse(&problem, "include fewer files"));
        } else if let Some(bytes) = self.staged.get(&real) {
            return Ok((real, bytes.clone().ok_or_else(|| failed(io::ErrorKind::NotFound.into()))?));
        } else if !volume::is_file(&real) {
            return Err(refuse("it is not a file", "name a scenario file"));
        }
        if volume::stamp(&real).is_some_and(|(_, size)| size > largest) {
            return Err(refuse(&format!("it is larger than the limit of {} MB", largest >> 20), "split it"));
        }
        let bytes = volume::read(&real, largest).map_err(failed)?;
        Ok((real, bytes))
    }
}

/// Whether a file within a folder, or a folder on the way to it, has a name that starts with a dot.
fn is_hidden(file: &Path, folder: &Path) -> bool {
    file.strip_prefix(folder)
        .is_ok_and(|within| within.iter().any(|name| name.to_string_lossy().starts_with('.')))
}
