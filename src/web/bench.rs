//! What all requests share. Each part has a fixed size, so that the server does not grow with use.

use super::folder::Folder;
use super::query::Query;
use super::recent::Recent;
use super::{downloads, live, study};
use crate::engine::{self, Control, Method, Summary};
use crate::model::{Diagnostics, Scenario};
use crate::report::Report;
use serde_json::Value as Json;
use std::sync::Arc;
use std::time::Duration;

pub struct Bench {
    pub folder: Folder,
    pub time_limit: Duration,
    /// Whole runs, so that the unchanged result is not played again for each change.
    pub runs: Recent<(Scenario, Method), Arc<Summary>>,
    /// Answers whose files may yet be downloaded, by their ids.
    pub reports: Recent<String, Arc<Report>>,
}

/// One question being answered.
pub struct Job<'a> {
    pub bench: &'a Bench,
    pub control: &'a Control,
    /// Sends an event to the page.
    pub send: &'a (dyn Fn(Json) + Sync),
}

impl Bench {
    pub fn new(folder: Folder, time_limit: Duration) -> Self {
        Self { folder, time_limit, runs: Recent::new(16), reports: Recent::new(16) }
    }
}

impl Job<'_> {
    pub fn answer(&self, query: &Query) -> engine::Result<()> {
        self.control.check()?;
        // On a shared pool a first estimate would wait until another window's study left a thread idle.
        let threads = rayon::ThreadPoolBuilder::new()
            .build()
            .map_err(|error| Diagnostics::plain(format!("cannot start the work: {error}"), "try again"))?;
        threads.install(|| if query.is_run() { live::play(self, query) } else { study::ask(self, query) })
    }

    pub fn deliver(&self, report: Report) {
        (self.send)(downloads::offer(self.bench, report));
    }
}
