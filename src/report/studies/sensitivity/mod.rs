//! The report on which values a figure leans on.

mod tornado;

use super::cells::bounds;
use super::wording::{self, FigureKind};
use super::{background, stalemate};
use crate::{Cell, Report, Sheet};
use study::sensitivity::{Sensitivity, Step};
use tornado::Tornado;

pub fn report(found: &Sensitivity, command: &str) -> Report {
    let (case, figure, cases) = (&found.case, &found.figure, std::slice::from_ref(&found.case));
    let tornado =
        Tornado { found, figure, label: wording::label(case, figure), kind: FigureKind::of([&found.base]) };
    let (finding, mut body) =
        found.unit.as_ref().map_or_else(|| tornado.of_everything(), |name| tornado.of_unit(name));
    let is_sampled = found.steps.iter().any(|step| step.difference.is_sampled());
    body.extend([
        wording::method(cases, is_sampled || found.base.trials > 0),
        tornado.chart(case.name()).into(),
    ]);
    let base = format!("{} is {}", tornado.label, tornado.kind.say(found.base.estimate()));
    let finding = match stalemate::sentence("", found.out_of_rounds, || case.stalemate_cause()) {
        stalling if stalling.is_empty() => {
            format!("{base}, and {}{}", finding[..1].to_lowercase(), &finding[1..])
        }
        stalling => format!("{base}.{stalling} {finding}"),
    };
    Report {
        title: format!("Sensitivity of {}", case.name()),
        finding,
        body,
        background: background::of(cases, command),
        sheets: sheets(found),
        ..Report::default()
    }
}

fn sheets(found: &Sensitivity) -> Vec<Sheet> {
    let sheet = |name: &str, columns: &[&str], cells: &dyn Fn(&Step) -> Vec<Cell>| {
        let lead = |step: &Step| {
            [
                step.parameter.path.as_str().into(),
                background::value(&step.parameter),
                step.to.to_string().into(),
            ]
        };
        Sheet::new(
            name,
            [&["path", "from", "to"], columns].concat(),
            found.steps.iter().map(|step| [lead(step).to_vec(), cells(step)].concat()),
        )
    };
    let share =
        |step: &Step| if step.difference.is_zero() { found.out_of_rounds } else { step.out_of_rounds };
    let marks = |step: &Step| {
        vec![origin(step).into(), step.is_real.into(), (!step.breaches).into(), share(step).value.into()]
    };
    vec![
        sheet("sensitivity", &["difference", "low", "high"], &|step| {
            bounds(step.difference.estimate()).into()
        })
        .with("out_of_rounds", found.steps.iter().map(|step| share(step).value)),
        sheet("steps", &["origin", "beyond_noise", "legal", "out_of_rounds"], &marks),
    ]
}

fn origin(step: &Step) -> &'static str {
    match step.parameter.key.origin {
        Some(origin) if step.parameter.is_default() => origin.name(),
        Some(_) => "house rule",
        None => "scenario",
    }
}
