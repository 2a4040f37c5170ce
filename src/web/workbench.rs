//! What all requests share. Each part has a fixed size, so that the server does not grow with use.

use super::cache::Cache;
use super::folder::{self, Folder};
use super::writes::Journal;
use engine::{Method, Planned, Summary};
use input::{Times, times};
use model::Scenario;
use report::Report;
use std::sync::Arc;
use std::time::Duration;

pub struct Workbench {
    pub folder: Folder,
    pub time_limit: Duration,
    /// Whole runs, so that the unchanged result is not played again for each change.
    pub runs: Cache<(Scenario, Method), Arc<Summary>>,
    /// By scenario and seed, so that a smart side searches only once for all estimates.
    pub plans: Cache<(Scenario, u64), Arc<Planned>>,
    /// Answers whose files may yet be downloaded, by their ids.
    pub reports: Cache<String, Arc<Shown>>,
    pub journal: Journal,
    /// By scenario, the times of its files before they were last read, and its stamp then.
    stamps: Cache<String, (Times, String)>,
}

pub struct Shown {
    /// As the command line gives it.
    pub report: Report,
    /// In the page's words, with the changes named.
    pub labelled: Report,
    /// What the names of its files start with: the scenario, the study and the changes.
    pub prefix: String,
}

impl Workbench {
    pub fn new(folder: Folder, time_limit: Duration) -> Self {
        let (runs, plans, reports) = (Cache::new(16), Cache::new(16), Cache::new(16));
        Self { folder, time_limit, runs, plans, reports, journal: Journal::new(), stamps: Cache::new(16) }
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
