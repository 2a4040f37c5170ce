//! What all requests share. Each part has a fixed size, so that the server does not grow with use.

use super::api::Written;
use super::folder::{self, Folder};
use super::writes::{Journal, Write};
use input::{Times, times};
use report::Report;
use std::path::Path;
use std::sync::Arc;
use study::Cache;
use study::live::Memory;

pub struct Workbench {
    pub folder: Folder,
    pub memory: Memory,
    /// Answers whose files may yet be downloaded, by their ids.
    pub reports: Cache<String, Arc<Shown>>,
    pub journal: Journal,
    /// By scenario, the times of its files before they were last read, and its stamp then.
    stamps: Cache<String, (Times, String)>,
}

/// A report in the page's words with the changes named, and what the names of its files start with.
pub type Shown = (Report, String);

impl Workbench {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            memory: Memory::default(),
            reports: Cache::new(16),
            journal: Journal::new(),
            stamps: Cache::new(16),
        }
    }

    /// `file` is the scenario to show afterwards.
    pub fn write(&self, file: &Path, writes: Vec<Write>) -> model::Result<Written> {
        Ok(Written { file: crate::paths::slashed(file), undo: self.journal.write(&self.folder, writes)? })
    }

    /// The files are read only if their times have changed.
    pub fn stamp(&self, file: &str) -> model::Result<String> {
        let (then, known) = self.stamps.get(&file.into()).unwrap_or_default();
        let now = times(then.keys());
        if now == then && !now.is_empty() {
            return Ok(known);
        }
        let mut files = self.folder.files()?;
        let stamp = folder::stamp(&self.folder.scenario(file).and_then(|path| files.load(path, &[])));
        // A file whose time was not taken before the reading is read once more.
        let seen = files.touched.into_iter().map(|file| (now.get(&file).copied().flatten(), file));
        self.stamps.put(file.into(), (seen.map(|(time, file)| (file, time)).collect(), stamp.clone()));
        Ok(stamp)
    }
}
