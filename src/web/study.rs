//! Asks a study just as the terminal does, with the page for its audience.

use super::bench::Job;
use super::notice;
use super::query::Query;
use crate::command::{Answer, Context, Frontend};
use crate::engine;
use crate::model::{Diagnostics, Result};
use serde_json::json;

pub fn ask(mut job: &Job, query: &Query) -> engine::Result<()> {
    let (folder, control) = (&job.bench.folder, job.control);
    let (question, command) = (query.question(folder)?, query.line(folder)?);
    (job.send)(json!({ "command": command }));
    question.ask(&mut Context { files: &mut folder.files()?, control, frontend: &mut job, command })
}

impl Frontend for &Job<'_> {
    fn warn(&mut self, warnings: &Diagnostics) {
        if !warnings.0.is_empty() {
            (self.send)(notice::event(warnings));
        }
    }

    fn reserve(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn deliver(&mut self, answer: Answer) -> Result<()> {
        Job::deliver(self, answer.report);
        Ok(())
    }
}
