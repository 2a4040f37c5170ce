//! Every write to the served folder: each file whole or not at all, and undone on request.

use super::cache::Cache;
use super::folder::{Folder, digest, slashed};
use model::{Diagnostics, Result};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, mem};

const MOST_REMEMBERED: usize = 50;

/// What a file in the folder holds now, and what it is to hold. `None` is no file.
#[derive(Clone, Debug)]
pub struct Write {
    pub path: PathBuf,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

/// The latest writes, by their stamps.
pub struct Journal {
    done: Cache<String, Vec<Write>>,
    /// Held from the look at the files to the last write.
    turn: Mutex<()>,
}

impl Write {
    pub fn new_file(path: PathBuf, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path, before: None, after: Some(bytes.into()) }
    }

    fn reversed(mut self) -> Self {
        mem::swap(&mut self.before, &mut self.after);
        self
    }

    /// Refuses unless the file is as it was read. A link is never a file of ours, even one that leads nowhere.
    fn check(&self, place: &Path) -> Result<()> {
        let (file, found) = (slashed(&self.path), place.symlink_metadata().ok());
        let refuse = |problem: &str, help: &str| Err(Diagnostics::plain(format!("{file} {problem}"), help));
        match (&self.before, found) {
            (None, None) => Ok(()),
            (None, Some(_)) => refuse("is there already", "choose another name"),
            (_, Some(found)) if !found.is_file() => refuse("is a link", "open the file that it leads to"),
            (_, Some(found)) if found.permissions().readonly() => {
                refuse("is read-only", "allow writing to it")
            }
            (before, _) if *before == fs::read(place).ok() => Ok(()),
            _ => {
                refuse("has changed on disk meanwhile", "nothing was written, so that those changes are kept")
            }
        }
    }

    fn perform(&self, place: &Path) -> io::Result<()> {
        let Some(bytes) = &self.after else { return fs::remove_file(place) };
        // Made as any other file is, so that it does not get a temporary file's strict permissions.
        let mut file = tempfile::Builder::new()
            .make_in(place.parent().unwrap_or(place), |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if self.before.is_none() {
            return Ok(file.persist_noclobber(place).map(drop)?);
        }
        file.as_file().set_permissions(place.metadata()?.permissions())?;
        Ok(file.persist(place).map(drop)?)
    }
}

impl Journal {
    pub fn new() -> Self {
        Self { done: Cache::new(MOST_REMEMBERED), turn: Mutex::new(()) }
    }

    /// Gives the stamp that undoes them. If one fails, those before it are taken back.
    pub fn write(&self, folder: &Folder, writes: Vec<Write>) -> Result<String> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let places = writes.iter().map(|write| folder.place_for(&write.path)).collect::<Result<Vec<_>>>()?;
        let placed = || writes.iter().zip(&places);
        placed().try_for_each(|(write, place)| write.check(place))?;
        for (done, (write, place)) in placed().enumerate() {
            if let Err(error) = write.perform(place) {
                placed().take(done).for_each(|(write, place)| _ = write.clone().reversed().perform(place));
                let message = format!("cannot write {}: {error}", slashed(&write.path));
                return Err(Diagnostics::plain(message, "check that you may write there"));
            }
        }
        let stamp = stamp(&writes);
        self.done.put(stamp.clone(), writes);
        Ok(stamp)
    }

    /// Gives the stamp that does them again.
    pub fn undo(&self, folder: &Folder, stamp: &str) -> Result<String> {
        let forgotten = || Diagnostics::plain("this write is too long ago to be undone", "");
        let writes = self.done.get(&stamp.into()).ok_or_else(forgotten)?;
        self.write(folder, writes.into_iter().rev().map(Write::reversed).collect())
    }
}

pub fn stamp(writes: &[Write]) -> String {
    digest(&format!("{writes:?}"))
}

/// The bytes of a file in the folder.
pub fn read(folder: &Folder, path: &Path) -> Result<Vec<u8>> {
    fs::read(folder.real(path)?)
        .map_err(|error| Diagnostics::plain(format!("cannot read {}: {error}", slashed(path)), ""))
}
