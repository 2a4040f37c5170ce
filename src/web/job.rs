//! The link between one request's work and the page that waits for it.

use super::query::Query;
use super::wording::Wording;
use super::workbench::Workbench;
use super::{downloads, form, notice};
use engine::Control;
use model::Diagnostics;
use report::Report;
use serde_json::Value as Json;
use std::sync::OnceLock;

/// One question being answered.
pub struct Job<'a> {
    pub workbench: &'a Workbench,
    pub query: &'a Query,
    pub control: &'a Control,
    /// Sends an event to the page.
    pub send: &'a (dyn Fn(Json) + Sync),
    /// Made when it is first needed, so that a first estimate does not wait for it.
    pub wording: &'a OnceLock<Wording>,
}

impl Job<'_> {
    pub fn wording(&self) -> &Wording {
        self.wording.get_or_init(|| form::wording(&self.workbench.folder, self.query))
    }

    pub fn reword(&self, text: &str) -> String {
        if text.is_empty() { String::new() } else { self.wording().text(text) }
    }

    pub fn warn(&self, warnings: &Diagnostics) {
        let wording = if warnings.0.is_empty() { &Wording::default() } else { self.wording() };
        (self.send)(notice::event(warnings, wording));
    }

    pub fn show(&self, report: Report) {
        (self.send)(downloads::offer(self.workbench, self.query, self.wording(), report));
    }
}
