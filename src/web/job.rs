//! The link between one request's work and the page that waits for it.

use super::query::Query;
use super::workbench::Workbench;
use super::{downloads, notice, suggestions};
use crate::command::{Answer, Frontend};
use crate::engine::Control;
use crate::model::{Diagnostics, Result};
use crate::report::Report;
use serde_json::Value as Json;

/// One question being answered.
pub struct Job<'a> {
    pub workbench: &'a Workbench,
    pub query: &'a Query,
    pub control: &'a Control,
    /// Sends an event to the page.
    pub send: &'a (dyn Fn(Json) + Sync),
}

impl Job<'_> {
    pub fn warn(&self, warnings: &Diagnostics) {
        (self.send)(notice::event(warnings));
    }

    pub fn show(&self, report: Report) {
        (self.send)(downloads::offer(self.workbench, self.query, report));
    }
}

impl Frontend for &Job<'_> {
    fn reserve(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn deliver(&mut self, answer: Answer) -> Result<()> {
        (self.send)(suggestions::event(&self.workbench.folder, self.query, &answer)?);
        self.show(answer.report);
        Ok(())
    }
}
