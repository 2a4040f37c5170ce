//! The steps by which one folder's results are replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub const MANIFEST: &str = ".ifsim-files";

/// The sole right to change a folder, for as long as it lives.
pub struct Swap {
    folder: PathBuf,
    /// Where new results are written, and where the old ones land after an exchange.
    pub staging: PathBuf,
    /// Where the old results wait on a system that cannot exchange folders.
    pub aside: PathBuf,
    _lock: File,
}

impl Swap {
    /// Waits for other runs, and puts right whatever a killed one left.
    pub fn begin(folder: PathBuf) -> io::Result<Self> {
        let (parent, name) = folder.parent().zip(folder.file_name()).ok_or(ErrorKind::InvalidInput)?;
        fs::create_dir_all(parent)?;
        let sibling = |role| parent.join(format!(".{}.ifsim-{role}", name.to_string_lossy()));
        let swap = Self { staging: sibling("new"), aside: sibling("old"), _lock: lock(parent)?, folder };
        swap.tidy()?;
        Ok(swap)
    }

    pub fn replace(self, files: &[(String, Vec<u8>)]) -> io::Result<()> {
        let swapped = self.stage(files).and_then(|()| self.commit());
        swapped.and(self.tidy())
    }

    pub fn stage(&self, files: &[(String, Vec<u8>)]) -> io::Result<()> {
        fs::create_dir(&self.staging)?;
        if let Ok(old) = fs::metadata(&self.folder) {
            // Some file systems have no permissions to keep.
            fs::set_permissions(&self.staging, old.permissions()).ok();
        }
        // The manifest goes first, so that no half-written file is ever taken for the user's.
        let names: String = files.iter().map(|(name, _)| format!("{name}\n")).collect();
        fs::write(self.staging.join(MANIFEST), names)?;
        files.iter().try_for_each(|(name, bytes)| match Path::new(name).file_name() {
            Some(plain) if plain == name.as_str() => fs::write(self.staging.join(name), bytes),
            _ => Err(io::Error::new(ErrorKind::InvalidFilename, format!("{name:?} is not a file name"))),
        })
    }

    pub fn commit(&self) -> io::Result<()> {
        if self.folder.is_dir() {
            if exchange(&self.staging, &self.folder) {
                return Ok(());
            }
            fs::rename(&self.folder, &self.aside)?;
        }
        fs::rename(&self.staging, &self.folder)
    }

    /// Leaves the folder with whole results and all of the user's files, and nothing beside it.
    fn tidy(&self) -> io::Result<()> {
        if self.aside.is_dir() && !self.folder.exists() {
            fs::rename(&self.aside, &self.folder)?;
        }
        [&self.staging, &self.aside]
            .into_iter()
            .filter(|spare| spare.is_dir())
            .try_for_each(|s| self.clear(s))
    }

    /// Removes a spare folder. The tool's files go with it, and the rest move to the real one.
    fn clear(&self, spare: &Path) -> io::Result<()> {
        let manifest = spare.join(MANIFEST);
        let listed = fs::read_to_string(&manifest).unwrap_or_default();
        let mut ours = Vec::new();
        for entry in fs::read_dir(spare)?.collect::<io::Result<Vec<_>>>()? {
            let name = entry.file_name();
            if entry.file_type()?.is_file() && listed.lines().any(|line| name == line) {
                ours.push(entry.path());
            } else if name != MANIFEST {
                fs::create_dir_all(&self.folder)?;
                fs::rename(entry.path(), vacant(self.folder.join(name)))?;
            }
        }
        // The manifest goes last, in case this too is cut short.
        ours.extend(manifest.exists().then_some(manifest));
        ours.iter().try_for_each(fs::remove_file)?;
        fs::remove_dir(spare)
    }
}

/// `path`, or if that is taken, `NAME.kept.EXT`, `NAME.kept-2.EXT` and so on.
fn vacant(path: PathBuf) -> PathBuf {
    let extension = path.extension().map(|ext| format!(".{}", ext.to_string_lossy())).unwrap_or_default();
    let (mut free, mut copy) = (path.clone(), 0);
    while free.symlink_metadata().is_ok() {
        copy += 1;
        let number = if copy == 1 { String::new() } else { format!("-{copy}") };
        free = path.with_extension(format!("kept{number}{extension}"));
    }
    free
}

/// Locks the folder itself where the system can, which leaves no file behind.
fn lock(folder: &Path) -> io::Result<File> {
    let locked = |file: File| file.lock().map(|()| file);
    File::open(folder).and_then(locked).or_else(|_| {
        let mut options = File::options();
        options.create(true).write(true).truncate(false).open(folder.join(".ifsim-lock")).and_then(locked)
    })
}

/// Swaps two folders in one step, if the system and the file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}
