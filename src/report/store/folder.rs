//! A folder of results, replaced one file at a time.
//!
//! The folder itself stays, since a shell may be in it, and Windows cannot rename one that Excel or
//! Explorer holds. All new files are written before the first old one is touched, so a full disk changes
//! nothing. While old and new files are mixed, a notice in the folder says so.

use super::file::{error_message, resolve, temporary, turn_to_write};
use crate::printable;
use model::list;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Lists the files that ifsim wrote, each with its checksum. Any others are the user's, and so is one that was edited.
pub(super) const MANIFEST: &str = ".ifsim-files";
pub(super) const LOCK: &str = ".ifsim-lock";
/// The prefix of a new file that is not in its place yet.
const STAGED: &str = ".ifsim-new-";
pub(super) const NOTICE: &str = "ifsim-incomplete.txt";
const NOTICE_TEXT: &str = "ifsim could not finish replacing these results, so some files here are from an earlier run.\n\
    Run the command again, and this notice will go.\n";

/// A place for one command's results.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    /// Checks that results could be written there, and leaves no trace of having done so.
    pub fn prepare(path: &Path) -> Result<Self, String> {
        let real = resolve(path).map_err(|error| error_message(path, &error))?;
        let existing = real.ancestors().find(|place| place.exists()).unwrap_or(&real);
        let probe = match existing.is_dir() {
            true => tempfile::tempfile_in(existing).map(drop),
            false => Err(ErrorKind::NotADirectory.into()),
        };
        // Only the kind, since the full error names the probe.
        probe.map_err(|error| error_message(existing, &error.kind().into()))?;
        Ok(Self { path: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts `files` in the place of all that ifsim wrote here before. A user's file that has the name of
    /// one of them is kept under another: `report.html` as `report.kept.html`. Gives those new names.
    pub fn replace(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<String>, String> {
        let _turn = turn_to_write();
        self.commit(Staged::new(&self.path, files).map_err(|error| error_message(&self.path, &error))?)
    }

    pub(super) fn commit(&self, staged: Staged) -> Result<Vec<String>, String> {
        let mut kept = Vec::new();
        let locked = staged.commit(&mut kept).map_err(|error| error_message(&self.path, &error))?;
        let Some((_, error)) = locked.first() else { return Ok(kept) };
        let names = list(locked.iter().map(|(name, _)| name), "and");
        Err(printable(&format!(
            "cannot replace {names} in {}: {error}. The other files there are new. \
             Close the program that holds the old, and run this again",
            self.path.display()
        )))
    }
}

/// New files that wait under hidden names, while other runs wait for the folder.
pub(super) struct Staged {
    folder: PathBuf,
    pub files: Vec<(String, TempPath)>,
    pub lock: File,
}

impl Staged {
    pub fn new(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<Self> {
        let folder = resolve(folder)?;
        fs::create_dir_all(&folder)?;
        let lock = File::options().create(true).write(true).truncate(false).open(folder.join(LOCK))?;
        lock.lock()?;
        // A run that was killed may have left these.
        for name in file_names(&folder)?.iter().filter(|name| name.starts_with(STAGED)) {
            _ = fs::remove_file(folder.join(name));
        }
        let stage = |(name, bytes): &(String, Vec<u8>)| {
            if Path::new(name).file_name() != Some(name.as_ref()) {
                return Err(io::Error::new(
                    ErrorKind::InvalidFilename,
                    format!("{name:?} is not a file name"),
                ));
            }
            // A name that is too long must fail now, and not among the renames.
            folder.join(name).try_exists()?;
            Ok((name.clone(), temporary(&folder, STAGED, bytes)?))
        };
        let mut files = files.iter().map(stage).collect::<io::Result<Vec<_>>>()?;
        files.sort_by_key(|(name, _)| name == "result.json");
        Ok(Self { folder, files, lock })
    }

    /// Goes on past a file that cannot be replaced or removed, and returns each of those with the reason.
    fn commit(self, kept: &mut Vec<String>) -> io::Result<Vec<(String, io::Error)>> {
        let Self { folder, mut files, lock: _lock } = self;
        let write = |name, text: &str| {
            io::Result::Ok(temporary(&folder, STAGED, text.as_bytes())?.persist(folder.join(name))?)
        };
        let mut ours = unedited(&folder)?;
        write(NOTICE, NOTICE_TEXT)?;

        let mut locked = Vec::new();
        let mut succeeds = |name: &str, step: io::Result<()>| {
            step.map_err(|error| locked.push((name.to_owned(), error))).is_ok()
        };
        // Stale files go first: where letter case does not count, one may have the name of a new file.
        ours.retain(|old| {
            files.iter().any(|(new, _)| new == old) || !succeeds(old, fs::remove_file(folder.join(old)))
        });
        files.retain(|(new, _)| {
            ours.contains(new) || succeeds(new, set_aside(&folder.join(new)).map(|name| kept.extend(name)))
        });

        // The manifest goes before the files, so that after a kill none of them is taken for the user's.
        let mut lines = BTreeSet::from_iter(ours.iter().filter_map(|name| line(name, &folder.join(name))));
        lines.extend(files.iter().filter_map(|(name, file)| line(name, file)));
        write(MANIFEST, &String::from_iter(lines))?;
        for (name, file) in files {
            if succeeds(&name, file.persist(folder.join(&name)).map_err(io::Error::from)) {
                ours.push(name);
            }
        }
        let lines = BTreeSet::from_iter(ours.iter().filter_map(|name| line(name, &folder.join(name))));
        write(MANIFEST, &String::from_iter(lines))?;
        match locked.is_empty() {
            true => fs::remove_file(folder.join(NOTICE))?,
            false => {
                let names: String =
                    locked.iter().map(|(name, _)| format!("Not replaced: {name}\n")).collect();
                write(NOTICE, &format!("{NOTICE_TEXT}\n{names}"))?;
            }
        }
        Ok(locked)
    }
}

/// A file's line in the manifest.
fn line(name: &str, file: &Path) -> Option<String> {
    Some(format!("{name}\t{:08x}\n", crc32fast::hash(&fs::read(file).ok()?)))
}

/// The files that are still as ifsim wrote them. A line without a checksum holds for a file that is no newer than it.
fn unedited(folder: &Path) -> io::Result<Vec<String>> {
    let listed = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let time = |name: &str| folder.join(name).metadata().and_then(|data| data.modified()).ok();
    let is_unedited = |name: &String| {
        listed.lines().any(|listed| match listed.split_once('\t') {
            Some((own, _)) => {
                own == name && line(name, &folder.join(name)).is_some_and(|line| line.trim_end() == listed)
            }
            None => listed == name && time(name) <= time(MANIFEST),
        })
    };
    Ok(file_names(folder)?.into_iter().filter(is_unedited).collect())
}

/// Of plain files only. A link or a folder is never ifsim's.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let files =
        fs::read_dir(folder)?.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    Ok(files.filter_map(|file| file.file_name().into_string().ok()).collect())
}

/// Renames whatever is at `path` to the first free one of `NAME.kept.EXT`, `NAME.kept-2.EXT` and so on.
fn set_aside(path: &Path) -> io::Result<Option<String>> {
    let extension = path.extension().map(|ext| format!(".{}", ext.to_string_lossy())).unwrap_or_default();
    let (mut free, mut copy) = (path.to_owned(), 0);
    while free.symlink_metadata().is_ok() {
        copy += 1;
        let number = if copy == 1 { String::new() } else { format!("-{copy}") };
        free = path.with_extension(format!("kept{number}{extension}"));
    }
    if copy == 0 {
        return Ok(None);
    }
    fs::rename(path, &free)?;
    Ok(free.file_name().map(|name| name.to_string_lossy().into()))
}
