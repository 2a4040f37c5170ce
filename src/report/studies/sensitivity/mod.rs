//! The report on which values a figure leans on.

mod tornado;

use super::background;
use super::cells::bounds;
use super::wording::{self, FigureKind};
use crate::report::{Cell, Report, Sheet};
use crate::study::sensitivity::{Sensitivity, Step};
use tornado::{Tornado, origin};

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
    Report {
        title: format!("Sensitivity of {}", case.name()),
        finding: format!("{} is {}. {finding}", tornado.label, tornado.kind.say(found.base.estimate())),
        body,
        background: background::of(cases, command),
        sheets: sheets(&found.steps),
        ..Report::default()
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
