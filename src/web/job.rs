//! The link between one request's work and the page that waits for it.

use super::api::{Event, Question};
use super::wording::Wording;
use super::workbench::Workbench;
use super::{form, notice};
use engine::Control;
use model::Diagnostics;
use std::sync::OnceLock;

/// One question being answered.
pub struct Job<'a> {
    pub workbench: &'a Workbench,
    pub question: &'a Question,
    pub control: &'a Control,
    /// Sends an event to the page.
    pub send: &'a (dyn Fn(Event) + Sync),
    /// Made when it is first needed, so that a first estimate does not wait for it.
    pub wording: &'a OnceLock<Wording>,
}

impl Job<'_> {
    pub fn wording(&self) -> &Wording {
        self.wording.get_or_init(|| form::wording(&self.workbench.folder, &self.question.subject))
    }

    pub fn reword(&self, text: &str) -> String {
        if text.is_empty() { String::new() } else { self.wording().text(text) }
    }

    pub fn warn(&self, warnings: &Diagnostics) {
        let wording = if warnings.0.is_empty() { &Wording::default() } else { self.wording() };
        (self.send)(Event::Notices(notice::all(warnings, wording)));
    }
}
