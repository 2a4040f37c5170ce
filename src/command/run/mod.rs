//! `ifsim run`: one report for each scenario.

mod battle;
mod charts;
mod check;
mod folders;
mod infiltration;

use super::cells::{FIGURE_COLUMNS, bounds, figure_cells};
use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::{self, Distribution, Engine, Result, Stop, Summary};
use crate::input::RESULT_FORMAT;
use crate::model::{Diagnostics, Scenario};
use crate::report::{Block, Report, Sheet, thousands};
use crate::study::Case;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenario files, folders of them, or a stored result.json
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let drafts = context.drafts(&self.files, &self.options.input.rules, &self.options.changes()?)?;
        let (cases, folders) =
            (context.check(&drafts, &self.options, Engine::Fast)?, folders::names(&drafts));
        folders.iter().try_for_each(|folder| context.frontend.reserve(folder))?;
        for (case, folder) in cases.iter().zip(folders) {
            let summary =
                engine::play(&case.scenario, case.method(), context.control).map_err(|stop| match stop {
                    Stop::Refused(diagnostics) => diagnostics.placed_at(&case.spec.place).into(),
                    Stop::Cancelled => stop,
                })?;
            context.frontend.warn(&caveats(case, &summary));
            if summary.partial {
                let mut report = report(case, &summary);
                report.finding = format!("PARTIAL, interrupted: {}", report.finding);
                context.frontend.deliver(Answer::shown(report))?;
                return Err(Stop::Cancelled);
            }
            context
                .frontend
                .deliver(Answer::stored(whole_report(case, &summary, &context.command), folder))?;
        }
        Ok(())
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

fn caveats(case: &Case, summary: &Summary) -> Diagnostics {
    let mut caveats = Diagnostics::default();
    if summary.outgrew_kernel {
        let message = "these numbers are too large for the fast engine, so the dice engine played";
        caveats.warning(&case.spec.place, message, "the results are as right, but take longer");
    }
    // Rows for another program have no place to say so themselves.
    if summary.partial {
        let message = format!("these figures are partial, from {} trials", thousands(summary.trials));
        caveats.warning(&case.spec.place, message, "let the run finish to store its files");
    }
    caveats
}

/// The report with its background, which ends with the `command` that repeats it.
pub fn whole_report(case: &Case, summary: &Summary, command: &str) -> Report {
    Report { background: background::of(std::slice::from_ref(case), command), ..report(case, summary) }
}

pub fn report(case: &Case, summary: &Summary) -> Report {
    let (finding, mut body) = match &case.scenario {
        Scenario::Battle(battle) => battle::describe(case, battle, summary),
        Scenario::Check(check) => check::describe(case, check, summary),
        Scenario::Infiltration(run) => infiltration::describe(case, run, summary),
    };
    body.push(Block::Text(method(case, summary)));
    let rows = summary.figures.iter().map(|figure| [vec![case.name().into()], figure_cells(figure)].concat());
    let main = Sheet::new("summary", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows);
    let attachments = vec![("result.json".into(), stored(case, summary, &main))];
    let sheets = std::iter::once(main).chain(summary.distributions.iter().map(sheet)).collect();
    Report { title: case.name().into(), finding, body, background: Vec::new(), sheets, attachments }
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
        distribution.numbers.iter().zip(measures).map(move |(number, measure)| {
            [subject.as_str().into(), (*number).into()]
                .into_iter()
                .chain(bounds(measure.estimate()))
                .collect()
        })
    });
    Sheet::new(distribution.name, ["subject", distribution.over, "value", "low", "high"], rows)
}

/// The text of `result.json`, from which alone the run can be repeated.
fn stored(case: &Case, summary: &Summary, figures: &Sheet) -> String {
    let result = serde_json::json!({
        "format": RESULT_FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "scenario": case.name(),
        "stem": case.stem,
        "engine": case.settings.engine.name(),
        "precision": case.settings.precision,
        "seed": case.spec.seed,
        "trials": summary.trials,
        "figures": figures.json(),
        "input": case.tree.to_json(),
    });
    format!("{result:#}\n")
}
