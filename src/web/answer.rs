//! Answers the page: a run with live estimates, and any other request just as the terminal does.

use super::api::{Event, Question};
use super::job::Job;
use super::references::LIBRARIES;
use super::workbench::Workbench;
use super::{downloads, scoreboard, suggestions};
use command::{Answer, Frontend};
use engine::{Control, Result, Stop};
use model::{Diagnostic, Diagnostics, Part, Place, list};
use report::Style;
use request::Request;
use std::sync::OnceLock;
use study::live::{self, Estimates};
use study::{Case, Context, Settings};

/// Where a study's answer goes.
struct Page<'a> {
    job: &'a Job<'a>,
}

/// A refusal is sent to the page too.
pub fn work(
    workbench: &Workbench,
    question: &Question,
    control: &Control,
    send: &(dyn Fn(Event) + Sync),
) -> Result<()> {
    let job = Job { workbench, question, control, send, wording: &OnceLock::new() };
    let answered = answer(&job);
    if let Err(Stop::Refused(diagnostics)) = &answered {
        job.warn(diagnostics);
    }
    answered
}

pub fn progress(control: &Control) -> Event {
    let (done, planned) = control.progress();
    Event::Progress { done: done as f64, planned: planned as f64, trials: control.trials.read().0 as f64 }
}

fn answer(job: &Job) -> Result<()> {
    job.control.check()?;
    let folder = &job.workbench.folder;
    folder.scenario(&job.question.subject.file)?;
    let is_of_all = job.question.all && job.question.command != "run";
    let job = &Job { question: &if is_of_all { shared(job) } else { job.question.clone() }, ..*job };
    let mut question = job.question.clone();
    if question.command == "compare" {
        compare_changes(job, &mut question)?;
    }
    for (_, party) in question.flags.iter_mut().filter(|(flag, _)| flag == "party") {
        *party = Some(question.subject.file.clone());
    }
    let file = if is_of_all { "." } else { &question.subject.file };
    // The command line is to work where the server was started, so its path differs.
    let mut as_typed = question.clone();
    for (_, before) in as_typed.flags.iter_mut().filter(|(flag, _)| flag == "before" || flag == "party") {
        *before =
            before.as_deref().map(|it| folder.real(it.as_ref()).map(|_| folder.typed(it))).transpose()?;
    }
    let typed = as_typed.request(&folder.typed(file))?;
    let files = &mut folder.files()?;
    let on_warning = |warnings: &Diagnostics| job.warn(warnings);
    let context = &mut Context::new(files, job.control, &on_warning);
    let Request::Run(run) = &typed else {
        (job.send)(Event::Command(typed.command_line()));
        return command::answer(
            &question.request(file)?,
            &typed.command_line(),
            &Style::default(),
            context,
            &mut Page { job },
        );
    };
    let live = live::load(run, file.as_ref(), &question.subject.changes()?, context)?;
    (job.send)(Event::Command(live.request.command_line()));
    let show = |estimates: &Estimates| {
        (job.send)(Event::Scoreboard(scoreboard::of(estimates, &|text| job.reword(text))))
    };
    command::run_live(&live, &job.workbench.memory, &show, context, &mut Page { job })
}

/// The question with only those changes that all scenarios share. Side a of one is not side a of another.
fn shared(job: &Job) -> Question {
    let mut question = job.question.clone();
    let mut left_out = Vec::new();
    for changes in [&mut question.subject.unset, &mut question.subject.set] {
        let is_own = |change: &mut String| {
            let table = change.split(['.', '=']).next().unwrap_or_default();
            table != "rules" && !LIBRARIES.contains(&table)
        };
        left_out.extend(changes.extract_if(.., is_own));
    }
    if !left_out.is_empty() {
        let labels =
            list(left_out.iter().filter_map(|change| change.split('=').next()).map(Part::Path), "and");
        let help = "over all scenarios, only changes to units, gear and rules count until they are saved";
        job.warn(&Diagnostic::warning(&Place::default(), format!("this leaves out {labels}"), help).into());
    }
    question
}

/// Makes the page's changes the ones that are compared, unless the question names others.
fn compare_changes(job: &Job, Question { subject, flags, all, .. }: &mut Question) -> model::Result<()> {
    if flags.iter().any(|(flag, _)| flag == "change" || flag == "before") {
        return Ok(());
    } else if subject.changes()?.is_empty() {
        return Err(Diagnostics::plain("there is nothing to compare", "change a control, such as a rule"));
    } else if !*all && Case::new(&job.workbench.folder.load(&subject.file)?, Settings::default()).is_err() {
        let message = "there is nothing to compare with, since the saved scenario cannot be played";
        return Err(Diagnostics::plain(message, "save it, and then change a control"));
    }
    flags.extend(subject.unset.drain(..).map(|path| ("change-unset".into(), Some(path))));
    flags.extend(subject.set.drain(..).map(|change| ("change".into(), Some(change))));
    Ok(())
}

impl Frontend for Page<'_> {
    fn preview(&mut self, answer: Answer) {
        (self.job.send)(Event::Suggestions(
            suggestions::all(self.job, &Answer { is_unmet: true, report: Default::default(), ..answer })
                .unwrap_or_default(),
        ));
        (self.job.send)(Event::Partial(self.job.reword(&answer.report.finding)));
    }

    fn deliver(&mut self, answer: Answer) -> model::Result<()> {
        (self.job.send)(Event::Suggestions(suggestions::all(self.job, &answer)?));
        (self.job.send)(downloads::offer(self.job, answer));
        Ok(())
    }
}
