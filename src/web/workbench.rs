//! What all requests share. Each part has a fixed size, so that the server does not grow with use.

use super::cache::Cache;
use super::folder::Folder;
use super::writes::Journal;
use crate::engine::{Method, Summary};
use crate::model::Scenario;
use crate::report::Report;
use std::sync::Arc;
use std::time::Duration;

pub struct Workbench {
    pub folder: Folder,
    pub time_limit: Duration,
    /// Whole runs, so that the unchanged result is not played again for each change.
    pub runs: Cache<(Scenario, Method), Arc<Summary>>,
    /// Answers whose files may yet be downloaded, by their ids.
    pub reports: Cache<String, Arc<Shown>>,
    pub journal: Journal,
}

/// A report, and what it is of.
pub struct Shown {
    pub report: Report,
    /// The scenario's stem, and the study.
    pub subject: String,
    /// Each change, briefly.
    pub changes: Vec<String>,
}

impl Workbench {
    pub fn new(folder: Folder, time_limit: Duration) -> Self {
        Self { folder, time_limit, runs: Cache::new(16), reports: Cache::new(16), journal: Journal::new() }
    }
}
