//! Every write to the served folder: each file whole or not at all, and undone on request.

use super::folder::{Folder, digest};
use super::paths::slashed;
#[cfg(target_family = "wasm")]
use input::volume::NewFile;
use input::volume::{self, Kind};
use input::{Draft, Files};
use model::{Diagnostics, Result};
#[cfg(not(target_family = "wasm"))]
use report::NewFile;
use std::path::{Path, PathBuf};
use std::{io, mem};
use study::{Cache, Case, Settings};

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
        let (file, found) = (slashed(&self.path), volume::kind(place));
        let refuse = |problem: &str, help: &str| Err(Diagnostics::plain(format!("{file} {problem}"), help));
        match (&self.before, found) {
            (None, None) => Ok(()),
            (None, Some(_)) => refuse("is there already", "choose another name"),
            (_, Some(Kind::Folder | Kind::Link)) => refuse("is a link", "open the file that it leads to"),
            (_, Some(Kind::File { is_read_only: true })) => refuse("is read-only", "allow writing to it"),
            (before, _) if *before == volume::read(place, u64::MAX).ok() => Ok(()),
            _ => {
                refuse("has changed on disk meanwhile", "nothing was written, so that those changes are kept")
            }
        }
    }

    /// Writes the new bytes under a hidden name.
    fn prepare(&self, place: &Path) -> io::Result<Option<NewFile>> {
        self.after.as_ref().map(|bytes| NewFile::write(place, bytes)).transpose()
    }
}

impl Journal {
    pub fn new() -> Self {
        Self { done: Cache::new(MOST_REMEMBERED) }
    }

    /// Gives the stamp that undoes them. None may spoil a scenario that plays.
    pub fn write(&self, folder: &Folder, writes: Vec<Write>) -> Result<String> {
        readers(folder, &writes)?;
        self.commit(folder, writes)
    }

    /// All files are written before the first is put in place. If one fails then, those before it are taken back.
    fn commit(&self, folder: &Folder, writes: Vec<Write>) -> Result<String> {
        let _turn = report::turn_to_write();
        let places = writes.iter().map(|write| folder.place_for(&write.path)).collect::<Result<Vec<_>>>()?;
        let placed = || writes.iter().zip(&places);
        let check = || placed().try_for_each(|(write, place)| write.check(place));
        let failed = |write: &Write, error| {
            Diagnostics::plain(
                format!("cannot write {}: {error}", slashed(&write.path)),
                "check that you may write there",
            )
        };
        let finish = |file: Option<NewFile>, place: &Path| {
            file.map_or_else(|| volume::remove_file(place), NewFile::put_in_place)
        };
        check()?;
        let files = placed().map(|(write, place)| write.prepare(place).map_err(|error| failed(write, error)));
        let files = files.collect::<Result<Vec<_>>>()?;
        // An editor may have saved meanwhile.
        check()?;
        for (done, ((write, place), file)) in placed().zip(files).enumerate() {
            if let Err(error) = finish(file, place) {
                for (write, place) in placed().take(done) {
                    _ = write.clone().reversed().prepare(place).and_then(|file| finish(file, place));
                }
                return Err(failed(write, error));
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
        self.commit(folder, writes.into_iter().rev().map(Write::reversed).collect())
    }
}

/// The folder as it would be.
pub fn staged(folder: &Folder, writes: &[Write]) -> Result<Files> {
    let mut files = folder.files()?;
    for Write { path, after, .. } in writes {
        files.staged.insert(folder.place_for(path)?, after.clone());
    }
    Ok(files)
}

/// Each scenario that these writes reach, before and after them. It is an error if one would no longer play.
pub fn readers(folder: &Folder, writes: &[Write]) -> Result<Vec<[Draft; 2]>> {
    writes.iter().try_for_each(|write| write.check(&folder.place_for(&write.path)?))?;
    let mut then = staged(folder, writes)?;
    let mut readers = Vec::new();
    for path in folder.list(&["toml"])? {
        let mut now = folder.files()?;
        let Some(before) = now.load(&path, &[]).ok().filter(|it| it.tree.get("kind").is_some()) else {
            continue;
        };
        let is_reached =
            now.touched.iter().flat_map(volume::canonicalize).any(|real| then.staged.contains_key(&real));
        if !is_reached || then.staged.get(&folder.real(&path)?) == Some(&None) {
            continue;
        }
        let after = then.load(&path, &[]);
        if let Err(errors) = after.clone().and_then(|after| Case::new(&after, Settings::default()))
            && Case::new(&before, Settings::default()).is_ok()
        {
            let message = format!("nothing is written, since {} would no longer play", slashed(&path));
            return Err(Diagnostics([Diagnostics::plain(message, "").0, errors.0].concat()));
        }
        readers.extend(after.map(|after| [before, after]));
    }
    Ok(readers)
}

pub fn stamp(writes: &[Write]) -> String {
    digest(&format!("{writes:?}"))
}

/// The bytes of a file in the folder.
pub fn read(folder: &Folder, path: &Path) -> Result<Vec<u8>> {
    volume::read(&folder.real(path)?, u64::MAX)
        .map_err(|error| Diagnostics::plain(format!("cannot read {}: {error}", slashed(path)), ""))
}
