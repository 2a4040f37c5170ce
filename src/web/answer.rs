//! Answers the page: a run with live estimates, and any other request just as the terminal does.

use super::job::Job;
use super::query::Query;
use super::references::LIBRARIES;
use super::{live, suggestions};
use command::{Answer, Frontend};
use engine::Result;
use model::{Diagnostic, Diagnostics, Place, list};
use report::Style;
use request::Request;
use serde_json::json;
use study::{Case, Context, Settings};

/// Where a study's answer goes.
struct Page<'a> {
    job: &'a Job<'a>,
}

pub fn answer(job: &Job) -> Result<()> {
    job.control.check()?;
    // On a shared pool a first estimate would wait until another window's study left a thread idle.
    let threads = rayon::ThreadPoolBuilder::new()
        .build()
        .map_err(|error| Diagnostics::plain(format!("cannot start the work: {error}"), "try again"))?;
    let folder = &job.workbench.folder;
    folder.scenario(&job.query.file)?;
    let is_of_all = job.query.all && job.query.command != "run";
    let job = &Job { query: &if is_of_all { shared(job) } else { job.query.clone() }, ..*job };
    let mut query = job.query.clone();
    if query.command == "compare" {
        compare_changes(job, &mut query)?;
    }
    let file = if is_of_all { "." } else { &query.file };
    // The command line is to work where the server was started, so its path differs.
    let (request, typed) = (query.request(file)?, query.request(&folder.typed(file))?);
    threads.install(|| match &typed {
        Request::Run(run) => live::play(job, run),
        _ => study(Page { job }, &request, &typed.command_line()),
    })
}

/// The query with only those changes that all scenarios share. Side a of one is not side a of another.
fn shared(job: &Job) -> Query {
    let (mut query, mut left_out) = (job.query.clone(), Vec::new());
    for changes in [&mut query.unset, &mut query.set] {
        let is_own = |change: &mut String| {
            let table = change.split(['.', '=']).next().unwrap_or_default();
            table != "rules" && !LIBRARIES.contains(&table)
        };
        left_out.extend(changes.extract_if(.., is_own));
    }
    if !left_out.is_empty() {
        let label = |change: &String| job.wording().label(change.split('=').next().unwrap_or_default());
        let labels = list(left_out.iter().map(|change| format!("“{}”", label(change))), "and");
        let help = "over all scenarios, only changes to units, gear and rules count until they are saved";
        job.warn(&Diagnostic::warning(&Place::default(), format!("this leaves out {labels}"), help).into());
    }
    query
}

/// Makes the page's changes the ones that are compared, unless the query names others.
fn compare_changes(job: &Job, query: &mut Query) -> model::Result<()> {
    if query.flags.iter().any(|(flag, _)| flag == "change") {
        return Ok(());
    } else if query.changes()?.is_empty() {
        return Err(Diagnostics::plain("there is nothing to compare", "change a control, such as a rule"));
    } else if !query.all && Case::new(&job.workbench.folder.load(&query.file)?, Settings::default()).is_err()
    {
        let message = "there is nothing to compare with, since the saved scenario cannot be played";
        return Err(Diagnostics::plain(message, "save it, and then change a control"));
    }
    query.flags.extend(query.unset.drain(..).map(|path| ("change-unset".into(), Some(path))));
    query.flags.extend(query.set.drain(..).map(|change| ("change".into(), Some(change))));
    Ok(())
}

fn study(mut page: Page, request: &Request, line: &str) -> Result<()> {
    let job = page.job;
    (job.send)(json!({ "command": line }));
    let (files, control) = (&mut job.workbench.folder.files()?, job.control);
    let context = &mut Context {
        files,
        control,
        on_warning: &move |warnings| job.warn(warnings),
        warnings: Default::default(),
    };
    command::answer(request, line, &Style::default(), context, &mut page)
}

impl Frontend for Page<'_> {
    fn reserve(&mut self, _: &str) -> model::Result<()> {
        Ok(())
    }

    fn deliver(&mut self, answer: Answer) -> model::Result<()> {
        (self.job.send)(suggestions::event(self.job, &answer)?);
        self.job.show(answer.report);
        Ok(())
    }
}
