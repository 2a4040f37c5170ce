//! What the studies that change a scenario share: `--vary`, `--respend`, and what they warn of.

use super::Context;
use super::layout::Layout;
use crate::input;
use crate::model::{Change, Diagnostic, Diagnostics, Place, Result, Value, did_you_mean, list};
use crate::report::{Block, Categories, Cell, Sheet, Table};
use crate::study::{Build, Case, Grid, Variant};
use indexmap::IndexSet;

#[derive(Debug, clap::Args)]
pub struct Vary {
    /// A value to vary, and its range: b.units.raider=4..16, field.distance=0..40:5, a.cover=light,heavy
    #[arg(long, required = true, value_name = "PATH=RANGE")]
    vary: Vec<String>,
}

#[derive(Debug, clap::Args)]
pub struct Respend {
    /// Bring these units, or `all`, to the point budgets at hand, spending where their side gains most
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    respend: Vec<String>,
}

impl Vary {
    pub fn grid(&self, scenarios: usize) -> Result<Grid> {
        let mut diagnostics = Diagnostics::default();
        let axes =
            self.vary.iter().filter_map(|text| diagnostics.keep(input::axis("--vary", text))).collect();
        Grid::new(diagnostics.or(axes)?, scenarios)
    }
}

impl Respend {
    /// The units to respend. `variants` are of each case in turn.
    pub fn ids(&self, context: &mut Context, cases: &[Case], variants: &[Variant]) -> Result<Vec<String>> {
        let mut diagnostics = Diagnostics::default();
        let paths = variants.iter().flat_map(|variant| &variant.changes).map(|change| change.path.as_str());
        let budgets: IndexSet<_> = paths.filter(|path| path.starts_with("rules.build")).collect();
        if self.respend.is_empty()
            && (!budgets.is_empty() || variants.iter().any(|variant| variant.rebudgeted))
        {
            let what = if budgets.is_empty() { "this".into() } else { list(budgets, "and") };
            let message = format!(
                "changing {what} moves a point budget, but without --respend nobody spends the points"
            );
            diagnostics.warning(
                &Place::default(),
                message,
                "add --respend all, or --respend with the ids of some units",
            );
        }
        let known: IndexSet<_> =
            variants.iter().flat_map(|variant| &variant.spenders).map(String::as_str).collect();
        let mut ids = Vec::new();
        for id in self.respend.iter().map(|id| id.trim()) {
            if known.contains(id) {
                ids.push(id.to_string());
            } else if id == "all" {
                ids.extend(known.iter().map(|id| id.to_string()));
            } else {
                let problem = match cases.iter().find_map(|case| case.spec.units.0.get(id)) {
                    Some(unit) if unit.exempt => format!("`{id}` is exempt, so it has no points to spend"),
                    Some(_) => {
                        format!("`{id}` takes no part, so nothing says where its points are best spent")
                    }
                    None => format!("there is no unit `{id}`"),
                };
                diagnostics.error(
                    &Place::named("--respend"),
                    problem,
                    did_you_mean(id, known.iter().copied().chain(["all"])),
                );
            }
        }
        if !diagnostics.has_errors() {
            context.frontend.warn(&diagnostics);
        }
        diagnostics.or(ids)
    }
}

/// A figure is an error only if none of the variants has it.
pub fn check_figure(figure: &str, flag: &str, variants: &[Variant]) -> Result<()> {
    if variants.iter().any(|variant| variant.has_figure(figure)) {
        return Ok(());
    }
    let known: IndexSet<_> = variants.iter().flat_map(|variant| variant.scenario.figure_names()).collect();
    let help = did_you_mean(figure, known.iter().map(String::as_str));
    Err(Diagnostic::error(&Place::named(flag), format!("there is no figure `{figure}` here"), help).into())
}

/// Warns of each axis along which these variants of a grid all play alike.
pub fn warn_of_idle_axes<'a>(
    context: &mut Context,
    grid: &Grid,
    variants: impl Iterator<Item = &'a Variant>,
) {
    let variants = Vec::from_iter(variants);
    let (mut warnings, mut span) = (Diagnostics::default(), variants.len());
    for axis in &grid.axes {
        let stride = span / axis.values.len();
        let is_idle =
            variants.chunks(span).all(|run| run.iter().zip(&run[stride..]).all(|(a, b)| a.run() == b.run()));
        if is_idle && stride < span && !axis.path.starts_with("rules.build") {
            let message = format!("`{}` makes no difference here: all its values play alike", axis.path);
            warnings.warning(
                &axis.values[0].key,
                message,
                "`ifsim sensitivity` lists the values that matter",
            );
        }
        span = stride;
    }
    context.frontend.warn(&warnings);
}

pub fn layout(grid: &Grid) -> Layout {
    let axes =
        grid.axes.iter().map(|axis| Categories::new(&axis.path, axis.values.iter().map(|node| &node.value)));
    Layout::new(axes.collect())
}

/// A column for each path, then these.
pub fn columns(grid: &Grid, then: &[&str]) -> Vec<String> {
    grid.axes.iter().map(|axis| axis.path.as_str()).chain(then.iter().copied()).map(String::from).collect()
}

/// A cell for each path.
pub fn cells(grid: &Grid, point: usize) -> Vec<Cell> {
    let cell = |change: Change| match change.node.value {
        Value::Whole(number) => number.into(),
        value => value.to_string().into(),
    };
    grid.changes(point).into_iter().map(cell).collect()
}

/// The respent builds of some variants, each led by its cells under `columns`: a table and a sheet, or neither.
pub fn builds<'a>(
    columns: &[String],
    variants: impl Iterator<Item = (Vec<Cell>, &'a Variant)>,
) -> (Option<Block>, Option<Sheet>) {
    let builds =
        variants.flat_map(|(lead, variant)| variant.builds.iter().map(move |build| (lead.clone(), build)));
    let builds: Vec<_> = builds.collect();
    let then = |more: &[&str]| {
        columns.iter().cloned().chain(more.iter().map(|name| name.to_string())).collect::<Vec<_>>()
    };
    let rows = builds
        .iter()
        .map(|(lead, build)| [lead.clone(), vec![build.name.as_str().into(), stats(build)]].concat());
    let table = Table::new("Builds after respending", then(&["Unit", "Build"]), rows);
    let rows = builds.iter().flat_map(|(lead, build)| {
        build.stats.iter().map(|(stat, before, after)| {
            [
                lead.clone(),
                vec![build.id.as_str().into(), stat.as_str().into(), (*before).into(), (*after).into()],
            ]
            .concat()
        })
    });
    let sheet = Sheet::new("builds", then(&["unit", "stat", "before", "after"]), rows);
    (!builds.is_empty()).then(|| (table.into(), sheet)).unzip()
}

fn stats(build: &Build) -> Cell {
    let stats = build.stats.iter().filter_map(|(name, before, after)| match after - before {
        0 => (*after > 0).then(|| format!("{name} {after}")),
        change => Some(format!("{name} {after} ({change:+})")),
    });
    stats.collect::<Vec<_>>().join(", ").into()
}
