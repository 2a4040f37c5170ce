//! `ifsim run`: one report for each scenario.

mod battle;
mod check;
mod folders;
mod infiltration;

use super::{Answer, Ask, Desk, Options, Output, background};
use crate::engine::{self, Distribution, Engine, Figure, Result, Stop, Summary};
use crate::input::RESULT_FORMAT;
use crate::model::{Faults, Scenario};
use crate::report::{Axis, Bar, Block, Categories, Cell, Chart, Ink, Plot, Report, Series, Sheet};
use crate::stats::Estimate;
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
    fn ask(&self, desk: &mut Desk) -> Result<()> {
        let drafts = desk.drafts(&self.files, &self.options.input.rules, &self.options.changes()?)?;
        let (cases, folders) = (desk.check(&drafts, &self.options, Engine::Fast)?, folders::names(&drafts));
        folders.iter().try_for_each(|folder| desk.audience.reserve(folder))?;
        for (case, folder) in cases.iter().zip(folders) {
            let summary =
                engine::play(&case.scenario, case.method(), desk.control).map_err(|stop| match stop {
                    Stop::Refused(faults) => faults.placed_at(&case.spec.place).into(),
                    Stop::Cancelled => stop,
                })?;
            if summary.outgrew_kernel {
                let mut warning = Faults::default();
                let message = "these numbers are too large for the fast engine, so the dice engine played";
                warning.warning(&case.spec.place, message, "the results are as right, but take longer");
                desk.audience.warn(&warning);
            }
            let mut report = report(case, &summary);
            if summary.partial {
                report.finding = format!("PARTIAL, interrupted: {}", report.finding);
                desk.audience.deliver(Answer::shown(report))?;
                return Err(Stop::Cancelled);
            }
            report.background = background::of(std::slice::from_ref(case), &desk.command);
            desk.audience.deliver(Answer::stored(report, folder))?;
        }
        Ok(())
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

pub fn report(case: &Case, summary: &Summary) -> Report {
    let (finding, mut body) = match &case.scenario {
        Scenario::Battle(battle) => battle::describe(case, battle, summary),
        Scenario::Check(check) => check::describe(case, check, summary),
        Scenario::Infiltration(run) => infiltration::describe(case, run, summary),
    };
    body.push(Block::Text(background::method(summary.engine, summary.trials, case.method())));
    let rows = summary.figures.iter().map(|figure| [vec![case.name().into()], figure_cells(figure)].concat());
    let main = Sheet::new("summary", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows);
    let attachments = vec![("result.json".into(), stored(case, summary, &main))];
    let sheets = std::iter::once(main).chain(summary.distributions.iter().map(sheet)).collect();
    Report { title: case.name().into(), finding, body, background: Vec::new(), sheets, attachments }
}

pub const FIGURE_COLUMNS: [&str; 7] = ["metric", "subject", "value", "low", "high", "trials", "engine"];

pub fn figure_cells(figure: &Figure) -> Vec<Cell> {
    let (names, method) = (
        [figure.metric, &figure.subject].map(Cell::from),
        [figure.trials.into(), figure.engine.name().into()],
    );
    names.into_iter().chain(bounds(figure.estimate())).chain(method).collect()
}

/// The `value`, `low` and `high` cells of a sheet.
pub fn bounds(estimate: Estimate) -> [Cell; 3] {
    [estimate.value, estimate.low, estimate.high].map(Cell::Number)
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

/// Builds the charts of one run, all with its subtitle.
struct Charts<'a> {
    summary: &'a Summary,
    subtitle: String,
}

impl<'a> Charts<'a> {
    fn new(case: &Case, summary: &'a Summary) -> Self {
        let method = match summary.engine {
            Engine::Exact => "exact".into(),
            _ => format!("{} trials", crate::report::thousands(summary.trials)),
        };
        Self { summary, subtitle: format!("{} · {method}", case.name()) }
    }

    fn chart(&self, name: &str, title: &str, plot: Plot) -> Chart {
        Chart::new(name, title, &self.subtitle, plot)
    }

    /// A bar for each label and figure.
    fn bars(&self, axis: Axis, bars: impl IntoIterator<Item = (String, String, Ink)>) -> Plot {
        let bars =
            bars.into_iter().map(|(label, figure, ink)| Bar { label, value: self.summary.get(&figure), ink });
        Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: None }
    }

    /// A distribution's series under these names, less those that never come up and a tail too thin to see.
    fn series(&self, name: &str, label: &str, names: &[(String, Ink)]) -> (Categories, Vec<Series>) {
        let found = self.summary.distributions.iter().find(|distribution| distribution.name == name);
        let (numbers, all) = found.map_or((&[][..], &[][..]), |found| (&found.numbers, &found.series));
        let height = |at: usize| all.iter().map(|(_, measures)| measures[at].value).sum::<f64>();
        let visible = (0..numbers.len()).map(height).fold(0.0, f64::max) / 500.0;
        let length = (0..numbers.len()).rposition(|at| height(at) > visible).map_or(0, |last| last + 1);
        let series = all.iter().zip(names).map(|((_, measures), (name, ink))| Series {
            name: name.clone(),
            ink: *ink,
            values: measures[..length].iter().map(|measure| measure.estimate()).collect(),
        });
        let series =
            series.filter(|series| series.values.iter().any(|estimate| estimate.value > visible / 10.0));
        (Categories::new(label, &numbers[..length]), series.collect())
    }

    fn columns(&self, name: &str, labels: [&str; 2], names: &[(String, Ink)]) -> Plot {
        let (x, series) = self.series(name, labels[0], names);
        Plot::Columns { x, y: Axis::chance(labels[1]), series }
    }
}

/// The same without the numbers at the start that never come up.
fn from_first_seen(plot: Plot) -> Plot {
    let Plot::Columns { mut x, y, mut series } = plot else { return plot };
    let seen = |at: &usize| series.iter().any(|series| series.values[*at].value > 0.0);
    let first = (0..x.names.len()).find(seen).unwrap_or(0);
    x.names.drain(..first);
    series.iter_mut().for_each(|series| _ = series.values.drain(..first));
    Plot::Columns { x, y, series }
}
