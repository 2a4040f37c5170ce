//! The report on one scenario.

mod abilities;
mod battle;
mod campaign;
mod charts;
mod check;
mod endings;
mod infiltration;
mod map;
pub mod swap;

use super::background;
use super::cells::{FIGURE_COLUMNS, bounds, figure_cells};
use super::tactics::plans;
use crate::{Block, Cell, Report, Sheet};
use engine::{Distribution, Engine, Summary};
use input::RESULT_FORMAT;
use model::message::plain;
use model::{Diagnostics, Scenario};
use stats::Measure;
use study::Case;

/// The report with its background, which ends with the `command` that repeats it.
pub fn whole_report(case: &Case, summary: &Summary, command: &str) -> Report {
    Report { background: background::of(std::slice::from_ref(case), command), ..report(case, summary) }
}

pub fn report(case: &Case, summary: &Summary) -> Report {
    let (mut finding, mut body) = match &case.scenario {
        Scenario::Battle(battle) => battle::describe(case, battle, summary),
        Scenario::Check(check) => check::describe(case, check, summary),
        Scenario::Infiltration(run) => infiltration::describe(case, run, summary),
        Scenario::Campaign(it) => campaign::describe(case, it, summary),
    };
    finding.insert_str(0, &plans::preface(&case.spec, summary));
    body.extend(
        summary
            .battle_plans()
            .filter(|_| case.spec.campaign.is_none())
            .into_iter()
            .flat_map(|it| plans::section(&case.spec, it)),
    );
    if summary.partial {
        finding.insert_str(0, "PARTIAL, interrupted: ");
    }
    body.push(Block::Text(method(case, summary)));
    let rows = summary.figures.iter().map(|figure| [vec![case.name().into()], figure_cells(figure)].concat());
    let main = Sheet::new("summary", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows);
    let attachments = vec![("result.json".into(), stored(case, summary, &main))];
    let heat =
        case.spec.map.get().filter(|_| !summary.heat.is_empty()).map(|it| map::sheet(it, &summary.heat));
    let sheets = std::iter::once(main).chain(summary.distributions.iter().map(sheet)).chain(heat).collect();
    let warnings = Diagnostics([case.origin.warnings.0.clone(), case.warnings().0].concat());
    Report { title: case.name().into(), finding, warnings, body, background: Vec::new(), sheets, attachments }
}

/// An exact infiltration may still have had to play the battles of its mission.
fn method(case: &Case, summary: &Summary) -> String {
    match summary.figures.iter().find(|figure| figure.engine != summary.engine) {
        Some(mission) if summary.engine == Engine::Exact => format!(
            "The infiltration's figures are exact. The mission's battles were played on the {} engine, \
            seed {}, and its ± is a 95% interval.",
            mission.engine.name(),
            case.spec.seed
        ),
        _ => background::method(summary.engine, summary.trials, case.method()),
    }
}

fn sheet(distribution: &Distribution) -> Sheet {
    let rows = distribution.series.iter().flat_map(|(subject, measures)| {
        let at_least = Measure::at_least(measures);
        let rows = distribution.numbers.iter().zip(measures).zip(at_least);
        rows.filter(|((_, measure), _)| !measure.value.is_nan()).map(move |((number, measure), at_least)| {
            let at_least = if measure.is_fraction { at_least.value.into() } else { Cell::Empty };
            [&[subject.as_str().into(), (*number).into()][..], &bounds(measure.estimate()), &[at_least]]
                .concat()
        })
    });
    Sheet::new(distribution.name, ["subject", distribution.over, "value", "low", "high", "at_least"], rows)
}

/// The text of `result.json`, from which alone the run can be repeated.
fn stored(case: &Case, summary: &Summary, figures: &Sheet) -> String {
    let mut warnings = Vec::new();
    for (found, on_reading) in [(&case.origin.warnings, true), (&case.warnings(), false)] {
        warnings.extend(found.sorted().into_iter().map(|warning| {
            let (place, message, help) =
                (warning.place.describe(), plain(&warning.message), plain(&warning.help));
            serde_json::json!({ "message": message, "place": place, "help": help, "on_reading": on_reading })
        }));
    }
    let result = serde_json::json!({
        "format": RESULT_FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "scenario": case.name(),
        "stem": case.stem,
        "engine": case.settings.engine.name(),
        "precision": case.settings.precision,
        "seed": case.spec.seed,
        "trials": summary.trials,
        "warnings": warnings,
        "figures": figures.json(),
        "input": case.tree.to_json(),
    });
    format!("{result:#}\n")
}
