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
use super::plans;
use crate::{Block, Cell, Report, Sheet};
use engine::{Distribution, Engine, Summary};
use input::RESULT_FORMAT;
use model::message::plain;
use model::spec::{Kind, Play};
use model::{Diagnostics, Scenario};
use stats::Measure;
use study::Case;

/// The captions of the tables that a rulebook prints too.
pub const SIDES: &str = "Sides";
pub const ENDINGS: &str = "How fights end";
pub const OUTCOMES: &str = "Outcomes";
pub const MONITORS: &str = "Monitors";
pub const STAGES: &str = "Where runs end";
pub const EXITS: &str = "How each stage ends";

/// The report with its background, which ends with the `command` that repeats it.
pub fn whole_report(case: &Case, summary: &Summary, command: &str) -> Report {
    let mut report = report(case, summary);
    report.background.extend(background::of(std::slice::from_ref(case), command));
    report
}

pub fn report(case: &Case, summary: &Summary) -> Report {
    let (finding, body) = match &case.scenario {
        Scenario::Battle(battle) => battle::describe(case, battle, summary),
        Scenario::Check(check) => check::describe(case, check, summary),
        Scenario::Infiltration(run) => infiltration::describe(case, run, summary),
        Scenario::Campaign(it) => campaign::describe(case, it, summary),
    };
    let partial = if summary.partial { "PARTIAL, interrupted: " } else { "" };
    let preface =
        case.scenario.battles().next().map(|_| plans::preface(&case.spec, summary)).unwrap_or_default();
    let rows = summary.figures.iter().map(|figure| [vec![case.name().into()], figure_cells(figure)].concat());
    let main = Sheet::new("summary", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows);
    let heat =
        case.spec.map.get().filter(|_| !summary.heat.is_empty()).map(|it| map::sheet(it, &summary.heat));
    let mut report = Report {
        title: case.name().into(),
        finding: format!("{partial}{preface}{finding}"),
        warnings: Diagnostics([case.origin.warnings.0.clone(), case.warnings().0].concat()),
        body,
        background: Vec::new(),
        attachments: vec![("result.json".into(), stored(case, summary, &main))],
        sheets: std::iter::once(main).chain(summary.distributions.iter().map(sheet)).chain(heat).collect(),
    };
    add_plans(case, summary, &mut report);
    report.body.push(Block::Text(method(case, summary)));
    report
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
        _ => background::method(summary.engine, summary.trials, case.method()) + luck(summary),
    }
}

fn luck(summary: &Summary) -> &'static str {
    match summary.figures.iter().any(|figure| figure.measure.luck > 0.0) {
        true => {
            " The ± on the chance to win also covers the luck of the search for plans. All other figures are for the plans that it found."
        }
        false => "",
    }
}

/// Those of a battle, or of each stage: a line or two for the answer, a section for each, and their files.
fn add_plans(case: &Case, summary: &Summary, report: &mut Report) {
    let stages = case.spec.stages().iter().map(|stage| (&stage.spec, Some(stage.name.as_str())));
    let mut briefs = Vec::new();
    for (index, (spec, stage)) in
        stages.chain(case.spec.campaign.is_none().then_some((&case.spec, None))).enumerate()
    {
        let found = summary.plans.get(index).and_then(Option::as_ref);
        if spec.kind == Some(Kind::Battle) && spec.plays() != [Play::Simple; 2] {
            report.attachments.push(plans::file(spec, found, stage));
        }
        let Some(found) = found else { continue };
        let mut section = plans::section(spec, found);
        if let (Some(stage), Block::Heading(heading)) = (stage, &mut section[0]) {
            *heading += &format!(" at {stage}");
        }
        if plans::is_smart(found) { &mut report.body } else { &mut report.background }.extend(section);
        let brief = plans::in_brief(spec, found).filter(|_| !plans::is_smart(found));
        briefs.extend(brief.map(|brief| stage.map_or(brief.clone(), |stage| format!("At {stage}: {brief}"))));
    }
    report.body.splice(0..0, briefs.into_iter().map(Block::Text));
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
    let (play, mut input) = (case.spec.play.to_string(), case.tree.to_json());
    input.as_object_mut().map(|keys| keys.shift_remove("play"));
    input["play"] = play.as_str().into();
    let result = serde_json::json!({
        "format": RESULT_FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "scenario": case.name(),
        "stem": case.stem,
        "engine": case.settings.engine.name(),
        "precision": case.settings.precision,
        "seed": case.spec.seed,
        "play": play,
        "trials": summary.trials,
        "warnings": warnings,
        "figures": figures.json(),
        "input": input,
    });
    format!("{result:#}\n")
}
