//! Answers a request, for the terminal and the workbench alike: runs its study, words the results, and
//! hands the report over.

mod folders;

use engine::{Result, Stop};
use report::{Report, Style, studies as words};
use request::Request;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use study::Context;
use study::live::{Estimates, Live, Memory};
use study::so_far::SoFar;
use study::swap::Swap;

/// Whoever asked: the terminal, or the workbench.
pub trait Frontend {
    /// Hears before the work that an answer is coming for this folder, and may refuse it.
    fn reserve(&mut self, _folder: &str) -> model::Result<()> {
        Ok(())
    }

    fn deliver(&mut self, answer: Answer) -> model::Result<()>;

    /// Is given the best so far, again and again, while a long search goes on.
    fn preview(&mut self, answer: Answer);

    /// The folder of results that a file lies in, if it lies in one.
    fn folder_of(&self, _file: &Path) -> Option<String> {
        None
    }
}

#[derive(Default)]
pub struct Answer {
    pub report: Report,
    /// Where its files go. An answer without a folder is only shown.
    pub folder: Option<String>,
    /// An expectation failed, or a goal cannot be reached.
    pub is_unmet: bool,
    /// It is to be printed whole, where of any other only the tables are worth pasting.
    pub is_document: bool,
    /// Text for a file, which is printed as it is in place of the report.
    pub verbatim: Option<String>,
    /// What the study found, the best first, each as the changes that bring it about.
    pub proposals: Vec<Vec<model::Change>>,
    /// What is worth saving of the best, by scenario.
    pub to_save: Vec<(PathBuf, Vec<model::Change>)>,
    /// The one scenario that it is about, which has the names for its paths and figures.
    pub spec: Option<model::Spec>,
}

impl From<Report> for Answer {
    fn from(report: Report) -> Self {
        Self { report, ..Self::default() }
    }
}

/// `line` is the command line that repeats the request, and `style` is that of any attached document.
pub fn answer(
    request: &Request,
    line: &str,
    style: &Style,
    context: &mut Context,
    frontend: &mut dyn Frontend,
) -> Result<()> {
    let mut folder = study_folder(request);
    folder.iter().try_for_each(|folder| frontend.reserve(folder))?;
    let watcher = RefCell::new(&mut *frontend);
    let show = &|so_far: SoFar| {
        watcher
            .borrow_mut()
            .preview(Answer { proposals: vec![so_far.changes()], ..words::so_far::report(&so_far).into() })
    };
    let mut answer: Answer = match request {
        Request::Run(it) => return run(it, line, context, frontend),
        Request::Validate(it) => return validate(it, context, frontend),
        Request::Rules {} => words::rules::report().into(),
        Request::Map(it) => Answer {
            verbatim: Some(words::import::toml(&study::map::run(it, context)?)),
            ..Answer::default()
        },
        Request::Table(it) => words::table::report(&study::table::run(it, context)?, line).into(),
        Request::Sweep(it) => words::sweep::report(&study::sweep::run(it, context)?, line).into(),
        Request::Tactics(it) => words::tactics::report(&study::tactics::run(it, context)?, line).into(),
        Request::Compare(it) => words::compare::report(&study::compare::run(it, context)?, line).into(),
        Request::League(it) => words::league::report(&study::league::run(it, context)?, line).into(),
        Request::Builds(it) => {
            let found = study::builds::run(it, context)?;
            Answer { proposals: found.proposals(), ..words::builds::report(&found, line).into() }
        }
        Request::Worth(it) => words::worth::report(&study::worth::run(it, context)?, line).into(),
        Request::Price(it) => {
            let found = study::price::run(it, context, show)?;
            Answer { proposals: vec![found.proposal()], ..words::price::report(&found, line).into() }
        }
        Request::Army(it) => {
            let found = study::army::run(it, context, show)?;
            Answer { proposals: found.proposals(), ..words::army::report(&found, line).into() }
        }
        Request::Balance(it) => {
            let found = study::balance::run(it, context, show)?;
            Answer {
                is_unmet: found.last().verdict() == study::Verdict::Fail,
                proposals: vec![found.proposal()],
                to_save: vec![(it.file.clone(), found.proposal())],
                ..words::balance::report(&found, line).into()
            }
        }
        Request::Sensitivity(it) => {
            words::sensitivity::report(&study::sensitivity::run(it, context)?, line).into()
        }
        Request::Trace(it) => {
            let traced = study::trace::run(it, context)?;
            let report = words::trace::report(&traced);
            // Only a battle on a map has pictures to store.
            folder = report.charts().next().map(|_| folders::of_study(&it.file, "trace"));
            folder.iter().try_for_each(|folder| frontend.reserve(folder))?;
            Answer { is_unmet: traced.trial.is_none(), ..report.into() }
        }
        Request::Tune(it) => {
            let tuned = study::tune::run(it, context, show)?;
            let proposals = tuned.answers().into_iter().map(|answer| tuned.proposal(answer)).collect();
            let best =
                tuned.tuning.best().filter(|best| best.meets()).map(|best| tuned.changes_by_case(best));
            let to_save = tuned
                .cases
                .iter()
                .map(|case| case.origin.path.clone())
                .zip(best.unwrap_or_default())
                .collect();
            Answer {
                is_unmet: !tuned.meets(),
                proposals,
                to_save,
                ..words::tune::report(&tuned, line).into()
            }
        }
        Request::Test(it) => {
            let tested = study::test::run(it, context)?;
            Answer { is_unmet: !tested.passes(), ..words::test::report(&tested, line).into() }
        }
        Request::Budget(it) => {
            words::budget::report(&study::budget::run(&it.file, &it.encounters, &it.options, context)?, line)
                .into()
        }
        Request::Book(it) => {
            let book = study::book::run(it, context)?;
            Answer { is_document: true, ..words::book::report(&book, line, style).into() }
        }
    };
    context.control.check()?;
    answer.report.warnings = context.warnings.clone();
    let spec = context.checked.pop().filter(|_| context.checked.is_empty());
    Ok(frontend.deliver(Answer { folder, spec, ..answer })?)
}

/// `None` for a command that only prints, and for `run`, which has a folder for each scenario.
fn study_folder(request: &Request) -> Option<String> {
    let (first, study): (&Path, _) = match request {
        Request::Run(_) | Request::Trace(_) | Request::Validate(_) | Request::Map(_) | Request::Rules {} => {
            return None;
        }
        Request::Table(it) => (it.common().0.as_ref(), "table"),
        Request::Sweep(it) => (&it.file, "sweep"),
        Request::Tactics(it) => (&it.file, "tactics"),
        Request::Tune(it) => (it.files.first()?, "tune"),
        Request::Compare(it) => (it.files.first()?, "compare"),
        Request::Sensitivity(it) => (&it.file, "sensitivity"),
        Request::Test(it) => (it.paths.first()?, "test"),
        Request::Book(it) => (it.files.first()?, "book"),
        Request::Budget(it) => (&it.file, "budget"),
        Request::League(it) => (&it.file, "league"),
        Request::Builds(it) => (it.files.first()?, "builds"),
        Request::Worth(it) => (&it.file, "worth"),
        Request::Price(it) => (&it.file, "price"),
        Request::Army(it) => (&it.file, "army"),
        Request::Balance(it) => (&it.file, "balance"),
    };
    Some(folders::of_study(first, study))
}

/// Each scenario is delivered as soon as it has been played.
fn run(request: &request::Run, line: &str, context: &mut Context, frontend: &mut dyn Frontend) -> Result<()> {
    let runs = study::run::load(request, context)?;
    let swaps = runs.iter().map(|(case, _)| request.swap.then(|| Swap::new(case)).transpose());
    let (swaps, folders) = (swaps.collect::<model::Result<Vec<_>>>()?, folders::of_runs(&runs, frontend));
    folders.iter().try_for_each(|folder| frontend.reserve(folder))?;
    for (((case, _), folder), swap) in runs.iter().zip(folders).zip(swaps) {
        let summary = study::run::play(case, context)?;
        if summary.partial {
            frontend.deliver(words::run::report(case, &summary).into())?;
            return Err(Stop::Cancelled);
        }
        let mut report = words::run::whole_report(case, &summary, line);
        if let Some(swap) = swap {
            words::run::swap::add(&mut report, case, &summary, &swap.play(context.control)?);
        }
        frontend.deliver(Answer { folder: Some(folder), spec: Some(case.spec.clone()), ..report.into() })?;
    }
    Ok(())
}

/// A `run` for one who watches: `show` is given ever sharper estimates.
pub fn run_live(
    live: &Live,
    memory: &Memory,
    show: &dyn Fn(&Estimates),
    context: &mut Context,
    frontend: &mut dyn Frontend,
) -> Result<()> {
    let summary = live.play(memory, show, context.control)?;
    let mut report = words::run::whole_report(&live.changed, &summary, &live.request.command_line());
    if live.changed.breaches.has_errors() {
        report.finding += " A build here is not legal.";
    }
    context.control.check()?;
    Ok(frontend.deliver(report.into())?)
}

/// The valid files are described even if others have errors.
fn validate(request: &request::Validate, context: &mut Context, frontend: &mut dyn Frontend) -> Result<()> {
    let (valid, diagnostics) = study::validate::run(request, context)?;
    context.control.check()?;
    valid.iter().try_for_each(|file| frontend.deliver(words::validate::report(file).into()))?;
    Ok(context.accept(diagnostics, ())?)
}
