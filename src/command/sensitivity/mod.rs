//! `ifsim sensitivity`: which values a figure leans on.

mod tornado;

use super::cells::bounds;
use super::wording::{self, Sort};
use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::Result;
use crate::model::{self, Diagnostic, Place, did_you_mean};
use crate::report::{Cell, Report, Sheet};
use crate::study::{self, Case, Step};
use std::path::PathBuf;
use tornado::Tornado;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario
    file: PathBuf,
    /// The figure to watch [default: score.a, success or goal]
    #[arg(long)]
    figure: Option<String>,
    /// Only this unit: the worth of a point in each stat, and of each item that it carries
    #[arg(long, value_name = "ID")]
    unit: Option<String>,
    #[command(flatten)]
    options: Options,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let cases = [context.case(&self.file, &self.options)?];
        let case = &cases[0];
        let figure = self.figure.as_deref().unwrap_or(case.scenario.main_figure_name());
        case.check_figure(figure, &Place::named("--figure"))?;
        let unit = self.unit.as_deref().map(|id| name_of_fielded(case, id)).transpose()?;
        let folder = context.study_folder(&self.file, "sensitivity")?;
        let found = &study::sensitivity(case, figure, self.unit.as_deref(), context.control)?;
        let tornado =
            Tornado { found, figure, label: wording::label(case, figure), sort: Sort::of([&found.base]) };
        let (finding, mut body) = unit.map_or_else(|| tornado.of_everything(), |name| tornado.of_unit(name));
        let is_sampled = found.steps.iter().any(|step| step.difference.is_sampled());
        body.extend([
            wording::method(&cases, is_sampled || found.base.trials > 0),
            tornado.chart(case.name()).into(),
        ]);
        let report = Report {
            title: format!("Sensitivity of {}", case.name()),
            finding: format!("{} is {}. {finding}", tornado.label, tornado.sort.say(found.base.estimate())),
            body,
            background: background::of(&cases, &context.command),
            sheets: sheets(&found.steps),
            ..Report::default()
        };
        Ok(context.frontend.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

fn name_of_fielded<'a>(case: &'a Case, id: &str) -> model::Result<&'a str> {
    let (place, fielded) = (Place::named("--unit"), case.spec.fielded());
    match case.spec.units.0.get(id).filter(|_| fielded.contains(&id)) {
        Some(unit) => Ok(&unit.name),
        None => Err(Diagnostic::error(
            &place,
            format!("no unit `{id}` takes part in {}", case.name()),
            did_you_mean(id, fielded),
        )
        .into()),
    }
}

fn origin(step: &Step) -> &'static str {
    match step.parameter.key.origin {
        Some(origin) if step.parameter.is_default() => origin.name(),
        Some(_) => "house rule",
        None => "scenario",
    }
}

fn sheets(steps: &[Step]) -> Vec<Sheet> {
    let sheet = |name: &str, columns: [&str; 3], cells: &dyn Fn(&Step) -> [Cell; 3]| {
        let lead = |step: &Step| {
            [
                step.parameter.path.as_str().into(),
                background::value(&step.parameter),
                step.to.to_string().into(),
            ]
        };
        Sheet::new(
            name,
            [["path", "from", "to"], columns].concat(),
            steps.iter().map(|step| [lead(step), cells(step)].concat()),
        )
    };
    let marks = |step: &Step| [origin(step).into(), step.is_real.into(), (!step.breaches).into()];
    vec![
        sheet("sensitivity", ["difference", "low", "high"], &|step| bounds(step.difference.estimate())),
        sheet("steps", ["origin", "beyond_noise", "legal"], &marks),
    ]
}
