//! Files that are written under a hidden name, and then renamed in one step.

use crate::printable;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

static WRITING: Mutex<()> = Mutex::new(());

/// Whoever holds this may write files, or end the process without cutting a write short.
pub fn turn_to_write() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file's new bytes, which wait under a hidden name. They are removed again unless they are put in place.
pub struct NewFile {
    path: PathBuf,
    temporary: TempPath,
}

impl NewFile {
    /// Makes its folder if need be.
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let path = resolve(path)?;
        let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let temporary = temporary(folder, ".ifsim-", bytes)?;
        File::options().write(true).open(&temporary)?.sync_all()?;
        path.metadata().map_or(Ok(()), |old| fs::set_permissions(&temporary, old.permissions()))?;
        Ok(Self { path, temporary })
    }

    pub fn put_in_place(self) -> io::Result<()> {
        Ok(self.temporary.persist(&self.path)?)
    }
}

/// Writes one file whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let _turn = turn_to_write();
    NewFile::write(path, bytes).and_then(NewFile::put_in_place).map_err(|error| error_message(path, &error))
}

/// Makes all of these new files, and their folder if need be. If it cannot, it leaves nothing behind.
pub fn create_files(folder: &Path, files: &[(&str, &[u8])]) -> io::Result<()> {
    let new_folders: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    let mut created = Vec::new();
    let mut create = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let written = files.iter().map(|(_, bytes)| temporary(folder, ".ifsim-", bytes));
        for (file, (name, _)) in written.collect::<io::Result<Vec<_>>>()?.into_iter().zip(files) {
            file.persist_noclobber(folder.join(name))?;
            created.push(folder.join(name));
        }
        Ok(())
    };
    create().inspect_err(|_| {
        created.iter().for_each(|file| _ = fs::remove_file(file));
        new_folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    })
}

/// A file with these bytes, which is removed again unless it is persisted.
pub(super) fn temporary(folder: &Path, prefix: &str, bytes: &[u8]) -> io::Result<TempPath> {
    // Made by hand, because a temporary file's own permissions would keep other users out.
    let mut file = tempfile::Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// Where a path leads, even through a link to what does not exist yet. Renaming onto a link would
/// replace the link, and not its target.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => resolve(&path.with_file_name(target)),
            Err(_) => std::path::absolute(path),
        },
        found => found,
    }
}

pub(super) fn error_message(path: &Path, error: &io::Error) -> String {
    let help = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "Free some space",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "Move the file that is in the way",
        ErrorKind::PermissionDenied => "Check its permissions and close any program that has it open",
        _ => "Check the path",
    };
    let path = printable(&path.to_string_lossy());
    format!("cannot write to {path}: {error}. {help}, or choose another place with --out")
}
