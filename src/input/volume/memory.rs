//! The files that a page has handed over. A folder is there if a file is in it, or if it is the mounted one.

use super::Kind;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

#[derive(Default)]
struct Volume {
    root: PathBuf,
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// It counts the changes, and stands in for every file's time.
    clock: u64,
    written: BTreeSet<PathBuf>,
}

thread_local! {
    static VOLUME: RefCell<Volume> = RefCell::default();
}

/// These are all the files from now on. Their paths are within `root`.
pub fn mount(root: &Path, files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) {
    let files = files.into_iter().map(|(path, bytes)| (root.join(path), bytes)).collect();
    VOLUME.with_borrow_mut(|it| {
        *it = Volume { root: root.into(), files, clock: it.clock + 1, written: BTreeSet::new() }
    });
}

/// The files that have been written or removed since this was last asked, by their paths within the root.
pub fn take_written() -> Vec<(PathBuf, Option<Vec<u8>>)> {
    VOLUME.with_borrow_mut(|it| {
        let written = std::mem::take(&mut it.written).into_iter();
        written
            .filter_map(|file| Some((file.strip_prefix(&it.root).ok()?.into(), it.files.get(&file).cloned())))
            .collect()
    })
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = direct(path.as_ref());
    kind(&real).map(|_| real).ok_or(ErrorKind::NotFound.into())
}

fn direct(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
    }
    real
}

pub fn is_file(path: &Path) -> bool {
    matches!(kind(path), Some(Kind::File { .. }))
}

pub fn is_dir(path: &Path) -> bool {
    kind(path) == Some(Kind::Folder)
}

pub fn kind(path: &Path) -> Option<Kind> {
    let path = direct(path);
    VOLUME.with_borrow(|it| match it.files.range(path.clone()..).next() {
        Some((file, _)) if *file == path => Some(Kind::File { is_read_only: false }),
        Some((file, _)) if file.starts_with(&path) => Some(Kind::Folder),
        _ => (it.root == path).then_some(Kind::Folder),
    })
}

pub fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    VOLUME.with_borrow(|it| {
        Some((
            SystemTime::UNIX_EPOCH + Duration::from_secs(it.clock),
            it.files.get(&direct(file))?.len() as u64,
        ))
    })
}

pub fn names(folder: &Path) -> Vec<OsString> {
    let folder = direct(folder);
    VOLUME.with_borrow(|it| {
        let within = it.files.range(folder.clone()..).map_while(|(file, _)| file.strip_prefix(&folder).ok());
        BTreeSet::from_iter(within.filter_map(|file| file.iter().next()))
            .into_iter()
            .map(OsString::from)
            .collect()
    })
}

pub fn read(file: &Path, most: u64) -> io::Result<Vec<u8>> {
    VOLUME.with_borrow(|it| {
        let bytes = it.files.get(&direct(file)).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..(bytes.len() as u64).min(most) as usize].to_vec())
    })
}

pub fn remove_file(file: &Path) -> io::Result<()> {
    put(file.into(), None)
}

fn put(file: PathBuf, bytes: Option<Vec<u8>>) -> io::Result<()> {
    VOLUME.with_borrow_mut(|it| {
        it.files.remove(&file);
        it.files.extend(bytes.map(|bytes| (file.clone(), bytes)));
        it.written.insert(file);
        it.clock += 1;
    });
    Ok(())
}

/// A file's new bytes, until they are put in place.
pub struct NewFile(PathBuf, Vec<u8>);

impl NewFile {
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        Ok(Self(path.into(), bytes.into()))
    }

    pub fn put_in_place(self) -> io::Result<()> {
        put(self.0, Some(self.1))
    }
}
