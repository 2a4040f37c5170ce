//! The report on a search that is repeated at each of some values.

use super::parts::{self, roughly};
use super::{Args, meta};
use crate::command::Context;
use crate::command::varying::{self, cells, columns};
use crate::command::wording::count;
use crate::engine::{Control, Result};
use crate::input;
use crate::model;
use crate::report::{Axis, Block, Categories, Cell, Chart, Ink, Panel, Plot, Report, Series, Sheet, Table};
use crate::report::{percent, thousands};
use crate::stats::Estimate;
use crate::study::builds::{Search, Survey};

use crate::study::{Case, Grid, Variant, across, respent};

/// The search at one point of the grid.
struct Point {
    survey: Survey,
    /// How many kinds are in the mix, where both players choose.
    mixed: Option<usize>,
    /// How much better than its answer another build may be.
    slack: f64,
    sheet: Sheet,
}

pub fn report(
    args: &Args,
    cases: &[Case],
    fixed: &[input::Axis],
    axes: Vec<input::Axis>,
    context: &mut Context,
) -> Result<Report> {
    let grid = Grid::new(axes, cases.len())?;
    let varied = |variants: &[Variant]| -> model::Result<Vec<_>> {
        cases.iter().zip(variants).map(|(case, variant)| case.vary(&variant.changes)).collect()
    };
    let space = |point: usize, cases: &[Case]| {
        args.space(cases, fixed)
            .map_err(|diagnostics| diagnostics.arisen(&format!("at {}", grid.name(point))))
    };
    let variants = across(&grid, cases, context.control)?;
    let spaces =
        variants.chunks(cases.len()).enumerate().map(|(point, variants)| space(point, &varied(variants)?));
    let spaces = spaces.collect::<model::Result<Vec<_>>>()?;
    // A mirror match has no other units. The unit's own build is respent for the copies that oppose it.
    let fielded = cases.iter().flat_map(|case| case.spec.fielded()).filter(|_| !args.meta);
    let variants = respent(variants, cases, &fielded.map(String::from).collect::<Vec<_>>(), context.control)?;
    let mut points = Vec::new();
    for (variants, space) in variants.chunks(cases.len()).zip(&spaces) {
        points.push(Point::new(&args.search(&varied(variants)?, space), args.meta, context.control)?);
    }

    let leads = variants.iter().enumerate().map(|(at, variant)| (cells(&grid, at / cases.len()), variant));
    let (respent_builds, _) = varying::builds(&columns(&grid, &[]), leads);
    let search = args.search(cases, &spaces[0]);
    let slack = points.iter().map(|point| point.slack).fold(0.0, f64::max);
    parts::warn_if_cut_short(&search, slack, args.meta, context);
    let meaning = match args.meta {
        true => meta::MEANING.into(),
        false => format!("{} The other units are respent to each budget.", parts::meaning(&search)),
    };
    let (name, paths) =
        (&parts::unit(&search).name, model::list(grid.axes.iter().map(|axis| &axis.path), "and"));
    let subtitle = format!("{name} · {}", parts::scenarios(cases));
    Ok(Report {
        title: format!("Builds of {name} in {}, by {paths}", parts::scenarios(cases)),
        finding: finding(&grid, &points),
        body: vec![
            table(&grid, &points).into(),
            Block::Text(meaning),
            chart(&grid, &points, subtitle).into(),
        ],
        background: respent_builds.into_iter().collect(),
        sheets: sheets(&grid, &points),
        ..Report::default()
    })
}

impl Point {
    fn new(search: &Search, is_meta: bool, control: &Control) -> Result<Self> {
        if is_meta {
            let meta = search.meta(control)?;
            return Ok(Self {
                sheet: meta::sheet(search, &meta),
                mixed: Some(meta.mix.len()),
                slack: meta.margin,
                survey: meta.survey,
            });
        }
        let survey = search.survey(control)?;
        Ok(Self {
            sheet: parts::sheet(search, survey.top.iter().map(|entry| (entry, None))),
            mixed: None,
            slack: survey.slack,
            survey,
        })
    }

    fn best(&self) -> Estimate {
        self.survey.top[0].score.estimate()
    }

    fn spread(&self) -> f64 {
        self.best().value - self.survey.median
    }
}

fn finding(grid: &Grid, points: &[Point]) -> String {
    let extreme = |of: fn(&Point) -> f64| {
        let most = points.iter().enumerate().rev().max_by(|a, b| of(a.1).total_cmp(&of(b.1)));
        most.map_or((String::new(), &points[0]), |(at, point)| (grid.name(at), point))
    };
    let ((widest_at, widest), (closest_at, closest)) =
        (extreme(|p| p.survey.near as f64), extreme(|p| -p.spread()));
    format!(
        "Players have most choice at {widest_at}, with about {} of build near the best. \
        The median build is closest to the best at {closest_at}: {} against {}.",
        count(widest.survey.near, "kind"),
        parts::about(closest.survey.median),
        percent(closest.best())
    )
}

fn table(grid: &Grid, points: &[Point]) -> Table {
    let rows = points.iter().enumerate().map(|(at, point @ Point { survey, mixed, .. })| {
        let counts = [survey.builds, survey.kinds as u64].map(|count| thousands(count).into());
        let spread = format!("{:.0}", 100.0 * point.spread());
        let figures =
            [Cell::Chance(point.best()), roughly(survey.median).into(), spread.into(), survey.near.into()];
        cells(grid, at).into_iter().chain(counts).chain(figures).chain(mixed.map(Cell::from)).collect()
    });
    let mut names = vec!["Builds", "Kinds", "Best", "Median", "Spread", "Near"];
    names.extend(points[0].mixed.map(|_| "In the mix"));
    Table::new("The search at each value", columns(grid, &names), rows).note(
        "Spread: percentage points from the median build to the best. Near: kinds within five of the best. \
        Both are approximate. The builds themselves are in builds.csv.",
    )
}

/// The first path runs along the bottom, and each combination of the others has a line.
fn chart(grid: &Grid, points: &[Point], subtitle: String) -> Chart {
    let (first, others) = (&grid.axes[0], Grid { axes: grid.axes[1..].to_vec() });
    let panel = |title: &str, y: Axis, of: fn(&Point) -> Estimate| {
        let series = (0..others.points()).map(|line| Series {
            name: others.name(line),
            ink: Ink::Nth(line),
            values: points.iter().skip(line).step_by(others.points()).map(of).collect(),
        });
        let x = Categories::new(&first.path, first.values.iter().map(|node| &node.value));
        Panel { title: title.into(), plot: Plot::Curves { x, y, series: series.collect(), mark: None } }
    };
    let mut panels = vec![
        panel("The best build", Axis::chance("Score"), Point::best),
        panel("From the median build to the best", Axis::number("Percentage points"), |p| {
            Estimate::exact(100.0 * p.spread())
        }),
        panel("Within five points of the best", Axis::number("Kinds"), |p| {
            Estimate::exact(p.survey.near as f64)
        }),
    ];
    if points[0].mixed.is_some() {
        panels.push(panel("In the mix", Axis::number("Builds"), |p| {
            Estimate::exact(p.mixed.unwrap_or(0) as f64)
        }));
    }
    Chart { name: "budgets".into(), title: "How much the choice of build matters".into(), subtitle, panels }
}

fn sheets(grid: &Grid, points: &[Point]) -> Vec<Sheet> {
    let builds = points.iter().enumerate().flat_map(|(at, point)| {
        point
            .sheet
            .rows
            .iter()
            .map(move |row| cells(grid, at).into_iter().chain(row.iter().cloned()).collect())
    });
    let outlines = points.iter().enumerate().map(|(at, point @ Point { survey, .. })| {
        let figures = [point.best().value, survey.median, point.spread()].map(Cell::from);
        cells(grid, at)
            .into_iter()
            .chain([survey.builds.into(), survey.kinds.into()])
            .chain(figures)
            .chain([survey.near.into()])
            .collect()
    });
    vec![
        Sheet::new("builds", [columns(grid, &[]), points[0].sheet.columns.clone()].concat(), builds),
        Sheet::new(
            "budgets",
            columns(grid, &["builds", "kinds", "best", "median", "spread", "near"]),
            outlines,
        ),
    ]
}
