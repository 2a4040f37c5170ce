//! What all requests share. Each part has a fixed size, so that the server does not grow with use.

use super::cache::Cache;
use super::folder::Folder;
use super::writes::Journal;
use engine::search::Plans;
use engine::{Method, Summary};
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
}

/// A scenario whose smart sides have their plans.
pub struct Planned {
    pub scenario: Scenario,
    pub plans: Option<Box<Plans>>,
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
        Self { folder, time_limit, runs, plans, reports, journal: Journal::new() }
    }
}
