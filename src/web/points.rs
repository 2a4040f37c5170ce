//! The values of a sweep or a tuning that cannot be played. The study is of the others, and these are marked.

use super::difference::spelled;
use super::folder::Folder;
use super::query::Query;
use engine::{Control, Result};
use indexmap::IndexMap;
use model::{Value, list};
use report::{Block, Cell, Chart, Plot, Report, Table};
use stats::Estimate;
use study::{Case, Settings};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct Gaps {
    path: String,
    /// A tuning's table is ranked, and a sweep's is in the order of the values.
    is_ranked: bool,
    points: Vec<Gap>,
}

struct Gap {
    /// Among all the values.
    index: usize,
    value: String,
    reason: String,
}

/// The query without those values, so that its command line works too.
pub fn playable(folder: &Folder, query: &Query, control: &Control) -> Result<(Query, Gaps)> {
    let (mut query, mut gaps) = (query.clone(), Gaps::default());
    if query.command == "run" || query.all {
        return Ok((query, gaps));
    }
    let draft = folder.changed(&folder.load(&query.file)?, &query.changes()?)?;
    let mut ranges = query.flags.iter_mut().filter(|(flag, _)| flag == "vary").flat_map(|(_, range)| range);
    let (Some(range), None) = (ranges.next(), ranges.next()) else { return Ok((query, gaps)) };
    let (axis, case) = (input::axis("--vary", range)?, Case::new(&draft, Settings::default())?);
    // A map's file is read by the study itself.
    if axis.change(0).grid_mut().is_some() {
        return Ok((query, gaps));
    }
    let (mut good, mut points) = (Vec::new(), Vec::new());
    for (index, node) in axis.values.iter().enumerate() {
        control.check()?;
        match (case.vary(&[axis.change(index)]), &node.value) {
            (Ok(_), Value::Text(_)) => good.push(node.value.to_toml().to_string()),
            (Ok(_), value) => good.push(spelled(value)),
            (Err(errors), value) => {
                let reason = errors.sorted().first().map(|error| error.message.clone()).unwrap_or_default();
                points.push(Gap { index, value: value.to_string(), reason });
            }
        }
    }
    if !good.is_empty() && !points.is_empty() {
        *range = format!("{}={}", axis.path, good.join(","));
        gaps = Gaps { path: axis.path, is_ranked: query.command == "tune", points };
    }
    Ok((query, gaps))
}

impl Gaps {
    /// Gives each value a row in the first table and a gap in the curves, and names them in the finding.
    pub fn mark(&self, report: &mut Report) {
        if self.points.is_empty() {
            return;
        }
        let values = some(self.points.iter().map(|gap| &gap.value));
        report.finding += &format!(" It cannot be played at {values}.");
        let mut is_first = true;
        for block in &mut report.body {
            match block {
                Block::Table(table) if is_first && table.columns.first() == Some(&self.path) => {
                    is_first = false;
                    self.mark_table(table);
                }
                Block::Chart(chart) => self.mark_chart(chart, &values),
                _ => {}
            }
        }
    }

    fn mark_table(&self, table: &mut Table) {
        let mut reasons = IndexMap::<_, Vec<_>>::new();
        for Gap { index, value, reason } in &self.points {
            let name = value.parse().map_or(value.as_str().into(), Cell::Whole);
            let at = if self.is_ranked { table.rows.len() } else { table.rows.len().min(*index) };
            table.rows.insert(at, vec![Cell::Marked(Box::new(name))]);
            reasons.entry(reason).or_default().push(value);
        }
        let notes = reasons.iter().take(MOST_NAMED).map(|(reason, values)| {
            format!("† {} cannot be played: {}.", some(values.iter().copied()), reason.replace('`', ""))
        });
        table.note = Some(table.note.take().into_iter().chain(notes).collect::<Vec<_>>().join(" "));
    }

    fn mark_chart(&self, chart: &mut Chart, values: &str) {
        for panel in &mut chart.panels {
            let Plot::Curves { x, series, .. } = &mut panel.plot else { continue };
            // Curves are spaced by value only while all names are numbers.
            let is_named = |name: &String| name.parse::<f64>().is_err();
            let mark = if x.names.iter().any(is_named) { "†" } else { "" };
            for Gap { index, value, .. } in &self.points {
                let at = x.names.len().min(*index);
                x.names.insert(at, format!("{value}{mark}"));
                series.iter_mut().for_each(|it| it.values.insert(at, Estimate::exact(f64::NAN)));
            }
        }
        chart.subtitle += &format!(" · † {values} cannot be played");
    }
}

/// "7, 8 and 9", or only the first few of many.
fn some<'a>(values: impl Iterator<Item = &'a String>) -> String {
    let mut values: Vec<_> = values.cloned().collect();
    if values.len() > MOST_NAMED + 1 {
        let more = values.split_off(MOST_NAMED).len();
        values.push(format!("{more} more"));
    }
    list(values, "and")
}
