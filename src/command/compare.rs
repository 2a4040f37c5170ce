//! `ifsim compare`: some scenarios before and after a change.

use super::varying::{self, Respend};
use super::wording::{self, Sort, count, marked};
use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::Result;
use crate::input;
use crate::model::{self, Change, Diagnostic, Diagnostics, Node, Place};
use crate::report::{Bar, Cell, Chart, Ink, Plot, Report, Sheet, Table};
use crate::study::{self, Case, Comparison, Difference, Variant};
use std::path::PathBuf;

const MOST_BARS: usize = 30;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The change, by its dotted path: rules.combat.armor=soak
    #[arg(long, value_name = "PATH=VALUE", required_unless_present = "change_file")]
    change: Vec<String>,
    /// A file of changes, written as in a scenario
    #[arg(long, value_name = "F")]
    change_file: Option<PathBuf>,
    /// The figure to show; the CSV has all of them [default: score.a, success or goal]
    #[arg(long)]
    figure: Option<String>,
    #[command(flatten)]
    respend: Respend,
    #[command(flatten)]
    options: Options,
}

/// The figure that stands for a scenario.
struct Row<'a> {
    case: &'a Case,
    variant: &'a Variant,
    figure: &'a str,
    difference: Difference,
    is_real: bool,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let (changes, cases) = (self.changes(context)?, context.cases(&self.files, &self.options)?);
        let variants = study::changed(&cases, &changes)?;
        self.figure.iter().try_for_each(|figure| varying::check_figure(figure, "--figure", &variants))?;
        let ids = self.respend.ids(context, &cases, &variants)?;
        let folder = context.study_folder(&self.files[0], "compare")?;
        let variants = study::respent(variants, &cases, &ids, context.control)?;
        let compared = study::compare(&cases, &variants, context.control)?;

        let rows = self.rows(&cases, &variants, &compared);
        let named = cases.iter().zip(&variants).map(|(case, variant)| (vec![case.name().into()], variant));
        let (builds, builds_sheet) = varying::builds(&["scenario".into()], named);
        let what = self.change_file.iter().map(|file| file.display().to_string()).chain(self.change.clone());
        let what = what.collect::<Vec<_>>().join(", ");
        let is_sampled =
            rows.iter().any(|row| row.difference.before.trials + row.difference.after.trials > 0);
        let mut body: Vec<_> = [table(&rows).into()].into_iter().chain(builds).collect();
        body.extend([wording::method(&cases, is_sampled), chart(&rows, &what).into()]);
        let report = Report {
            title: format!("Before and after {what}"),
            finding: finding(&rows),
            body,
            background: background::of(&cases, &context.command),
            sheets: [sheet(&cases, &compared)].into_iter().chain(builds_sheet).collect(),
            ..Report::default()
        };
        Ok(context.frontend.deliver(Answer::stored(report, folder))?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

impl Args {
    fn changes(&self, context: &mut Context) -> model::Result<Vec<Change>> {
        let (mut changes, mut diagnostics) = (Vec::new(), Diagnostics::default());
        if let Some(file) = &self.change_file {
            let mut draft = context.files.load(file, &[])?;
            context.frontend.warn(&draft.warnings);
            draft.tree.remove("name");
            changes = [additions(&draft.tree), Change::all_of(&draft.tree)].concat();
            if changes.is_empty() {
                let place = Place::named(file.display().to_string());
                return Err(Diagnostic::error(
                    &place,
                    "this file changes nothing",
                    "write what changes: rules.dr.attack = 5",
                )
                .into());
            }
        }
        changes
            .extend(self.change.iter().filter_map(|text| diagnostics.keep(input::change("--change", text))));
        diagnostics.or(changes)
    }

    /// Largest first.
    fn rows<'a>(
        &'a self,
        cases: &'a [Case],
        variants: &'a [Variant],
        compared: &[Vec<Comparison>],
    ) -> Vec<Row<'a>> {
        let rows = cases.iter().zip(variants).zip(compared).filter_map(|((case, variant), figures)| {
            let figure = self.figure.as_deref().unwrap_or(case.scenario.main_figure_name());
            let difference = figures.iter().find(|compared| compared.is(figure))?.difference?;
            Some(Row { case, variant, figure, difference, is_real: false })
        });
        let mut rows: Vec<_> = rows.collect();
        let sampled = rows.iter().filter(|row| row.difference.is_sampled()).count();
        rows.iter_mut().for_each(|row| row.is_real = row.difference.is_real(sampled));
        rows.sort_by(|a, b| b.difference.size().total_cmp(&a.difference.size()));
        rows
    }
}

/// The units and items that a file of changes both describes and uses. Only these may be new: any
/// other unknown id is more likely a slip.
fn additions(tree: &Node) -> Vec<Change> {
    let all = Change::all_of(tree);
    let is_used = |id: &str| {
        let is_named = |node: &Node| node.text() == Some(id);
        let is_fielded = |path: &str| path.ends_with(&format!(".units.{id}"));
        all.iter().any(|Change { path, node }| {
            is_fielded(path) || is_named(node) || node.items().iter().any(is_named)
        })
    };
    let described = ["equipment", "abilities", "units"].into_iter().flat_map(|table| {
        let entries = tree.get(table).into_iter().flat_map(Node::entries).filter(|(id, _)| is_used(id));
        entries.map(move |(id, node)| Change { path: format!("{table}.{id}"), node: node.clone() })
    });
    described.collect()
}

impl Row<'_> {
    fn sort(&self) -> Sort {
        Sort::of([&self.difference.before])
    }
}

fn finding(rows: &[Row]) -> String {
    let real: Vec<_> = rows.iter().filter(|row| row.is_real).collect();
    let untouched = rows.iter().filter(|row| row.difference.is_zero()).count();
    let tell = |row: &Row| {
        let (sort, Difference { before, after, .. }) = (row.sort(), row.difference);
        let (label, shift) =
            (wording::label(row.case, row.figure), sort.say_shift(row.difference.estimate()));
        format!(
            "{label} goes from {} to {}: {shift}",
            sort.say(before.estimate()),
            sort.say(after.estimate())
        )
    };
    match (rows, &real[..]) {
        ([], _) => "No scenario has this figure both before and after the change.".into(),
        ([_], [only]) => format!("{}.", tell(only)),
        (_, []) if untouched == rows.len() => {
            "The change makes no difference to these figures at all.".into()
        }
        (_, []) => "The change makes no difference that stands out from the noise.".into(),
        (_, [most, ..]) => {
            let rest = [(rows.len() - real.len() - untouched, "within noise"), (untouched, "untouched")];
            let rest =
                rest.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
            let rest = Some(model::list(rest, "and")).filter(|rest| !rest.is_empty());
            format!(
                "The change moves {} of {}{}. It moves {} most, where {}.",
                real.len(),
                count(rows.len(), "scenario"),
                rest.map(|rest| format!(", and leaves {rest}")).unwrap_or_default(),
                most.case.name(),
                tell(most)
            )
        }
    }
}

fn table(rows: &[Row]) -> Table {
    let cells = rows.iter().map(|row| {
        let (sort, difference) = (row.sort(), row.difference);
        let reading = match (row.is_real, difference.is_zero()) {
            (true, _) => "real",
            (_, true) => "untouched",
            _ => "noise",
        };
        let [before, after] =
            [difference.before, difference.after].map(|measure| sort.cell(measure.estimate()));
        let (after, shift) = (marked(after, row.variant.breach.is_some()), sort.shift(difference.estimate()));
        vec![row.case.name().into(), row.figure.into(), before, after, shift, reading.into()]
    });
    let mut note =
        "A difference in a chance is in percentage points. Noise: luck alone could have made it.".to_string();
    if let Some(breach) = rows.iter().find_map(|row| row.variant.breach.as_ref()) {
        note += &format!(" † The change makes a build illegal: {breach}.");
    }
    Table::new(
        "Differences, largest first",
        ["Scenario", "Figure", "Before", "After", "Difference", ""],
        cells,
    )
    .note(note)
}

fn chart(rows: &[Row], what: &str) -> Chart {
    let bars = rows.iter().take(MOST_BARS).map(|row| Bar {
        label: row.case.name().into(),
        value: row.difference.estimate(),
        ink: if row.is_real { Ink::Nth(0) } else { Ink::Muted },
    });
    let figures: indexmap::IndexSet<_> = rows.iter().map(|row| row.figure).collect();
    let axis =
        Sort::of(rows.iter().map(|row| &row.difference.before)).shift_axis(&model::list(figures, "or"));
    let legend = vec![("Real".into(), Ink::Nth(0)), ("Noise".into(), Ink::Muted)];
    Chart::new(
        "differences",
        "What the change does",
        what,
        Plot::Bars { axis, bars: bars.collect(), legend, mark: None },
    )
}

fn sheet(cases: &[Case], compared: &[Vec<Comparison>]) -> Sheet {
    let rows = cases.iter().zip(compared).flat_map(|(case, figures)| {
        figures.iter().map(|Comparison { metric, subject, before, after, difference }| {
            let names = [case.name(), metric, subject].map(Cell::from);
            let values = [before, after].map(|value| value.map_or(Cell::Empty, Cell::Number));
            let bounds = difference.iter().flat_map(|difference| super::cells::bounds(difference.estimate()));
            names.into_iter().chain(values).chain(bounds).collect()
        })
    });
    Sheet::new(
        "compare",
        ["scenario", "metric", "subject", "before", "after", "difference", "low", "high"],
        rows,
    )
}
