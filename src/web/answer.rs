//! Answers the page: a run with live estimates, and any other request just as the terminal does.

use super::job::Job;
use super::{live, points};
use crate::command;
use crate::engine::Result;
use crate::model::Diagnostics;
use crate::report::Style;
use crate::request::Request;
use crate::study::Context;
use serde_json::json;

pub fn answer(job: &Job) -> Result<()> {
    job.control.check()?;
    // On a shared pool a first estimate would wait until another window's study left a thread idle.
    let threads = rayon::ThreadPoolBuilder::new()
        .build()
        .map_err(|error| Diagnostics::plain(format!("cannot start the work: {error}"), "try again"))?;
    let folder = &job.workbench.folder;
    folder.scenario(&job.query.file)?;
    let query = &points::playable(job)?;
    let file = if query.all && query.command != "run" { "." } else { &query.file };
    // The command line is to work where the server was started, so its path differs.
    let (request, typed) = (query.request(file)?, query.request(&folder.typed(file))?);
    threads.install(|| match &typed {
        Request::Run(run) => live::play(job, &query.file, run),
        _ => study(job, &request, &typed.command_line()),
    })
}

fn study(mut job: &Job, request: &Request, line: &str) -> Result<()> {
    (job.send)(json!({ "command": line }));
    let (files, control) = (&mut job.workbench.folder.files()?, job.control);
    let context = &mut Context {
        files,
        control,
        on_warning: &move |warnings| job.warn(warnings),
        warnings: Default::default(),
    };
    command::answer(request, line, &Style::default(), context, &mut job)
}
