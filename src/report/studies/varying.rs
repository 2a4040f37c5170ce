//! What the reports on a grid of values share.

use super::layout::Layout;
use super::wording;
use crate::{Block, Categories, Cell, Sheet, Table};
use model::{Part, Value};
use study::{Build, Gap, Grid, Variant};

pub fn layout(grid: &Grid) -> Layout {
    let axes = grid.axes.iter().map(|axis| {
        Categories::new(Part::Path(&axis.path).to_string(), axis.values.iter().map(|node| &node.value))
    });
    Layout::new(axes.collect())
}

/// A column for each path, then these.
pub fn columns(grid: &Grid, then: &[&str]) -> Vec<String> {
    grid.axes
        .iter()
        .map(|axis| Part::Path(&axis.path).to_string())
        .chain(then.iter().map(|it| it.to_string()))
        .collect()
}

/// A cell for each path.
pub fn cells(grid: &Grid, point: usize) -> Vec<Cell> {
    grid.changes(point).iter().map(|change| cell(&change.node.value)).collect()
}

pub fn cell(value: &Value) -> Cell {
    if let Value::Whole(number) = value { (*number).into() } else { value.to_string().into() }
}

/// "3 values", or "3 combinations" where several paths vary.
pub fn count(grid: &Grid, points: usize) -> String {
    wording::count(points, point(grid))
}

/// What to call a point of the grid. To a designer, points are what units cost.
pub fn point(grid: &Grid) -> &'static str {
    if grid.axes.iter().filter(|axis| axis.values.len() > 1).count() > 1 { "combination" } else { "value" }
}

/// A sentence on the points that cannot be played, to follow another.
pub fn gaps(grid: &Grid, variants: &[Variant]) -> String {
    let gaps = study::gaps(grid, variants);
    let Some(Gap { point, reason }) = gaps.first() else { return String::new() };
    let name = grid.name(*point);
    // It is printed under tables and in charts, which have no type for code.
    let reason = reason.message.replace('`', "");
    match gaps.len() {
        1 => format!(" {name} cannot be played: {reason}."),
        all => format!(" {} cannot be played, such as {name}: {reason}.", count(grid, all)),
    }
}

/// The respent builds of some variants, each led by its cells under `columns`: a table and a sheet, or neither.
pub fn builds<'a>(
    columns: &[String],
    variants: impl Iterator<Item = (Vec<Cell>, &'a Variant)>,
) -> (Option<Block>, Option<Sheet>) {
    let variants: Vec<_> = variants.collect();
    let builds = variants
        .iter()
        .flat_map(|(lead, variant)| variant.builds.iter().map(move |build| (lead.clone(), build)));
    let builds: Vec<_> = builds.collect();
    let then = |more: &[&str]| {
        columns.iter().cloned().chain(more.iter().map(|name| name.to_string())).collect::<Vec<_>>()
    };
    let rows = builds
        .iter()
        .map(|(lead, build)| [lead.clone(), vec![build.name.as_str().into(), stats(build)]].concat());
    let mut table = Table::new("Builds after respending", then(&["Unit", "Build"]), rows);
    if variants.iter().any(|(_, variant)| variant.is_smart()) {
        table = table
            .note("These were chosen under sensible play. A smart side might spend its points otherwise.");
    }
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
