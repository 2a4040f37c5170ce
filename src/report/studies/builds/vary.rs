//! The report on a search that is repeated at each of some values.

use super::meta;
use super::parts::{self, roughly};
use crate::studies::stalemate;
use crate::studies::varying::{self, cells, columns};
use crate::studies::wording::count;
use crate::{
    Axis, Block, Categories, Cell, Chart, Panel, Plot, Report, Series, Sheet, Table, ThemeColour, percent,
    thousands,
};
use model::Part;
use stats::Estimate;
use study::Grid;
use study::builds::{Point, Search, Varied};

pub fn report(search: &Search, Varied { grid, variants, points }: &Varied) -> Report {
    let cases = search.cases;
    let leads = variants.iter().enumerate().map(|(at, variant)| (cells(grid, at / cases.len()), variant));
    let (respent_builds, _) = varying::builds(&columns(grid, &[]), leads);
    let meaning = match points[0].mix {
        Some(_) => meta::MEANING.into(),
        None => format!("{} The other units are respent to each budget.", parts::meaning(search)),
    };
    let (name, paths) =
        (&parts::unit(search).name, model::list(grid.axes.iter().map(|axis| Part::Path(&axis.path)), "and"));
    let subtitle = format!("{name} · {}", parts::scenarios(cases));
    Report {
        title: format!("Builds of {name} in {}, by {paths}", parts::scenarios(cases)),
        finding: finding(grid, points),
        body: vec![table(grid, points).into(), Block::Text(meaning), chart(grid, points, subtitle).into()],
        background: respent_builds.into_iter().collect(),
        sheets: sheets(search, grid, points),
        ..Report::default()
    }
}

pub(super) fn sheet(point: &Point, search: &Search) -> Sheet {
    match &point.mix {
        Some(mix) => meta::sheet(search, mix),
        None => parts::sheet(search, point.survey.top.iter().map(|entry| (entry, None))),
    }
}

fn mixed(point: &Point) -> Option<usize> {
    point.mix.as_ref().map(Vec::len)
}

fn best(point: &Point) -> Estimate {
    point.survey.top[0].score.estimate()
}

fn spread(point: &Point) -> f64 {
    best(point).value - point.survey.median
}

fn finding(grid: &Grid, points: &[Point]) -> String {
    if points.iter().any(|point| !point.survey.is_complete) {
        let [first, last] =
            [0, points.len() - 1].map(|at| format!("{} at {}", percent(best(&points[at])), grid.name(at)));
        return format!(
            "The best build that was found scores {first}, and {last}. The search was not complete at every value, \
            so there the median and the spread are only of the builds that were tried, which are mostly good ones."
        );
    }
    let extreme = |of: fn(&Point) -> f64| {
        let most = points.iter().enumerate().rev().max_by(|a, b| of(a.1).total_cmp(&of(b.1)));
        most.map_or((String::new(), &points[0]), |(at, point)| (grid.name(at), point))
    };
    let ((widest_at, widest), (closest_at, closest)) =
        (extreme(|p| p.survey.near as f64), extreme(|p| -spread(p)));
    format!(
        "Players have most choice at {widest_at}, with about {} of build near the best. \
        The median build is closest to the best at {closest_at}: {} against {}{}.",
        count(widest.survey.near, "kind"),
        parts::about(closest.survey.median),
        percent(best(closest)),
        stalemate::aside(closest.survey.top[0].out_of_rounds)
    )
}

fn table(grid: &Grid, points: &[Point]) -> Table {
    let rows = points.iter().enumerate().map(|(at, point @ Point { survey, .. })| {
        let counts = [survey.builds, survey.kinds as u64].map(|count| thousands(count).into());
        let spread = format!("{:.0}", 100.0 * spread(point));
        let figures =
            [Cell::Chance(best(point)), roughly(survey.median).into(), spread.into(), survey.near.into()];
        cells(grid, at).into_iter().chain(counts).chain(figures).chain(mixed(point).map(Cell::from)).collect()
    });
    let mut names = vec!["Builds", "Kinds", "Best", "Median", "Spread", "Near"];
    names.extend(mixed(&points[0]).map(|_| "In the mix"));
    let table = Table::new("The search at each value", columns(grid, &names), rows).note(
        "Spread: percentage points from the median build to the best. Near: kinds within five of the best. \
        Both are approximate. The builds themselves are in builds.csv.",
    );
    stalemate::with_column(
        table,
        grid.axes.len() + 3,
        points.iter().map(|point| point.survey.top[0].out_of_rounds),
    )
}

/// The first path runs along the bottom, and each combination of the others has a line.
fn chart(grid: &Grid, points: &[Point], subtitle: String) -> Chart {
    let (first, others) = (&grid.axes[0], Grid { axes: grid.axes[1..].to_vec(), chosen: None });
    let panel = |title: &str, y: Axis, of: fn(&Point) -> Estimate| {
        let series = (0..others.points()).map(|line| Series {
            name: others.name(line),
            colour: ThemeColour::Nth(line),
            values: points.iter().skip(line).step_by(others.points()).map(of).collect(),
        });
        let x =
            Categories::new(Part::Path(&first.path).to_string(), first.values.iter().map(|node| &node.value));
        Panel { title: title.into(), plot: Plot::Curves { x, y, series: series.collect(), mark: None } }
    };
    let mut panels = vec![
        panel("The best build", Axis::chance("Score"), best),
        panel("From the median build to the best", Axis::number("Percentage points"), |p| {
            Estimate::exact(100.0 * spread(p))
        }),
        panel("Within five percentage points of the best", Axis::number("Kinds"), |p| {
            Estimate::exact(p.survey.near as f64)
        }),
    ];
    if points[0].mix.is_some() {
        panels.push(panel("In the mix", Axis::number("Builds"), |p| {
            Estimate::exact(mixed(p).unwrap_or(0) as f64)
        }));
    }
    Chart { name: "budgets".into(), title: "How much the choice of build matters".into(), subtitle, panels }
}

fn sheets(search: &Search, grid: &Grid, points: &[Point]) -> Vec<Sheet> {
    let outlines = points.iter().enumerate().map(|(at, point @ Point { survey, .. })| {
        let figures = [best(point).value, survey.median, spread(point)].map(Cell::from);
        cells(grid, at)
            .into_iter()
            .chain([survey.builds.into(), survey.kinds.into()])
            .chain(figures)
            .chain([survey.near.into(), survey.top[0].out_of_rounds.value.into()])
            .collect()
    });
    vec![
        parts::sheet_by_point(grid, points, |point| sheet(point, search)),
        Sheet::new(
            "budgets",
            columns(grid, &["builds", "kinds", "best", "median", "spread", "near", "out_of_rounds"]),
            outlines,
        ),
    ]
}
