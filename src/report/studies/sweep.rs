//! The report on a sweep.

use super::cells::{FIGURE_COLUMNS, figure_cells};
use super::wording::{self, FigureKind, marked};
use super::{background, stalemate, varying};
use crate::{Block, Cell, Report, Sheet, Table};
use engine::Figure;
use model::{Part, Scenario};
use study::stalemate::{is_notable, is_stalemate};
use study::sweep::Sweep;

pub fn report(sweep: &Sweep, command: &str) -> Report {
    Report { background: background::of(std::slice::from_ref(&sweep.case), command), ..findings(sweep) }
}

fn findings(sweep: &Sweep) -> Report {
    let (layout, label) = (varying::layout(&sweep.grid), wording::label(&sweep.case, &sweep.figure));
    let (axis, mark) = (kind(sweep, &sweep.figure).axis(&label), wording::mark(&sweep.figure));
    let estimate = |point: usize| sweep.measure(point, &sweep.figure).estimate();
    let title = format!("{label} by {}", model::list(varying::columns(&sweep.grid, &[]), "and"));
    let cell = |point: usize, figure: &str| {
        let measure = sweep.measure(point, figure);
        let is_marked = figure == sweep.figure && !sweep.variants[point].legal;
        marked(FigureKind::of([&measure]).cell(measure.estimate()), is_marked)
    };
    let stalled = stalled(sweep);
    let mut tables = if layout.is_flat() {
        let shown = headlines(sweep);
        let mut columns = Vec::from_iter(shown.iter().map(|figure| Part::Figure(figure).to_string()));
        columns.splice(1..1, stalled.first().map(|_| stalemate::HEADING.into()));
        layout.lists(&title, &columns, |point| {
            let mut row: Vec<_> = shown.iter().map(|figure| cell(point, figure)).collect();
            row.splice(1..1, stalled.first().map(|_| stalemate::cell(sweep.out_of_rounds(point))));
            row
        })
    } else {
        layout.grids(if sweep.grid.axes.len() > 2 { &label } else { &title }, |point| {
            cell(point, &sweep.figure)
        })
    };
    if !layout.is_flat() && !stalled.is_empty() {
        let caption = "Fights that run out of rounds, where over 5% do";
        tables.extend(layout.grids(caption, |point| stalemate::cell(sweep.out_of_rounds(point))));
    }
    let (gaps, has_illegal) = (varying::gaps(&sweep.grid, &sweep.variants), illegal(sweep) > 0);
    let note = format!(
        "†{}{gaps}",
        if has_illegal { " A build here is illegal, or leaves points unspent." } else { "" }
    );
    let noted = |table: Table| match table.rows.iter().flatten().any(|cell| matches!(cell, Cell::Marked(_))) {
        true => table.note(&note).into(),
        false => table.into(),
    };
    let mut body: Vec<Block> = tables.into_iter().map(noted).collect();
    let points =
        || sweep.variants.iter().enumerate().map(|(at, variant)| (varying::cells(&sweep.grid, at), variant));
    let (builds, builds_sheet) = varying::builds(&varying::columns(&sweep.grid, &[]), points());
    body.extend(builds);
    let is_sampled = sweep.played.iter().flat_map(|figures| figures.iter()).any(|figure| figure.trials > 0);
    body.push(wording::method(std::slice::from_ref(&sweep.case), is_sampled));
    let remarks = [
        (true, sweep.case.name()),
        (has_illegal, "some builds are not legal: see † in the table"),
        (!gaps.is_empty(), "some values cannot be played: see † in the table"),
        (!stalled.is_empty(), "some fights run out of rounds: see the table"),
    ];
    let subtitle =
        Vec::from_iter(remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark))).join(" · ");
    let chart = |name, panels| Block::from(layout.chart(name, &title, &subtitle, panels));
    if !layout.is_flat() {
        body.push(chart(
            "heat",
            layout.heat(&axis, mark.as_ref(), |point| sweep.measure(point, &sweep.figure).estimate()),
        ));
    }
    body.push(chart("curves", layout.curves(&axis, mark.as_ref(), estimate)));

    let rows = points().zip(&sweep.played).flat_map(|((lead, variant), figures)| {
        // A value that cannot be played has one row, without figures.
        let cells = figures.iter().map(figure_cells).chain(variant.gap.as_ref().map(|_| Vec::new()));
        cells.map(move |cells| [lead.clone(), vec![variant.legal.into()], cells].concat())
    });
    let columns = varying::columns(&sweep.grid, &[&["legal"][..], &FIGURE_COLUMNS].concat());
    Report {
        title: format!("Sweep of {}", sweep.case.name()),
        finding: finding(sweep, &label) + &gaps,
        body,
        sheets: [Sheet::new("sweep", columns, rows)].into_iter().chain(builds_sheet).collect(),
        ..Report::default()
    }
}

fn finding(sweep: &Sweep, label: &str) -> String {
    let points = (0..sweep.played.len()).map(|point| (point, sweep.measure(point, &sweep.figure).estimate()));
    let points: Vec<_> = points.filter(|(_, estimate)| !estimate.value.is_nan()).collect();
    let least_by = |key: &dyn Fn(usize, f64) -> f64| {
        let least = points.iter().min_by(|a, b| key(a.0, a.1.value).total_cmp(&key(b.0, b.1.value)));
        least.copied().unwrap_or_default()
    };
    let (kind, aside) = (kind(sweep, &sweep.figure), |point| stalemate::aside(sweep.out_of_rounds(point)));
    let tell =
        |(point, estimate)| format!("{} at {}{}", kind.say(estimate), sweep.grid.name(point), aside(point));
    let (lowest, highest) = (least_by(&|_, value| value), least_by(&|_, value| -value));
    let mut finding = match points.len() {
        1 => format!("{label} is {}.", tell(lowest)),
        _ if lowest.0 == highest.0 => {
            format!("{label} is {} throughout{}.", kind.say(lowest.1), aside(lowest.0))
        }
        _ => format!("{label} runs from {} to {}.", tell(lowest), tell(highest)),
    };
    let ends = |point| !is_stalemate(sweep.out_of_rounds(point));
    let even = least_by(&|point, value| if ends(point) { (value - 0.5).abs() } else { f64::INFINITY });
    if wording::mark(&sweep.figure).is_some() && lowest.1.value < 0.5 && highest.1.value > 0.5 && ends(even.0)
    {
        finding += &format!(" The nearest to an even fight is {}.", tell(even));
    }
    let (stalled, share) = (stalled(sweep), |point: &usize| sweep.out_of_rounds(*point).value);
    if let Some(&worst) = stalled.iter().rev().max_by(|a, b| share(a).total_cmp(&share(b))) {
        let lead = format!(
            "Fights stall at {}. At {}, ",
            varying::count(&sweep.grid, stalled.len()),
            sweep.grid.name(worst)
        );
        let cause = || sweep.variants[worst].stalemate_cause(&sweep.case);
        finding += &stalemate::sentence(&lead, sweep.out_of_rounds(worst), cause);
    }
    match illegal(sweep) {
        0 => finding,
        illegal => format!(
            "{finding} A build is not legal at {illegal} of the {}.",
            varying::count(&sweep.grid, sweep.played.len())
        ),
    }
}

fn illegal(sweep: &Sweep) -> usize {
    sweep.variants.iter().filter(|variant| !variant.legal && variant.gap.is_none()).count()
}

/// The points at which a notable share of fights run out of rounds.
fn stalled(sweep: &Sweep) -> Vec<usize> {
    (0..sweep.played.len()).filter(|point| is_notable(sweep.out_of_rounds(*point))).collect()
}

/// The figure, and those that say most beside it.
fn headlines(sweep: &Sweep) -> Vec<String> {
    let usual: &[&str] = match sweep.case.scenario {
        Scenario::Battle(_) => &["win.a", "win.b", "draw", "rounds"],
        Scenario::Check(_) => &["enhanced_success", "basic_success", "partial_failure", "critical_failure"],
        Scenario::Infiltration(_) => &["mission", "loud", "retreat", "stalemate", "rounds"],
        Scenario::Campaign(_) => &["success", "casualty"],
    };
    let comes_up =
        |figure: &str| (0..sweep.played.len()).any(|point| sweep.measure(point, figure).value > 0.0);
    let failures = sweep.case.spec.stages().iter().map(|stage| format!("failed.{}", stage.name));
    let others = usual.iter().map(|figure| figure.to_string()).chain(failures);
    let others = others.filter(|figure| *figure != sweep.figure && comes_up(figure));
    std::iter::once(sweep.figure.clone()).chain(others.take(6)).collect()
}

fn kind(sweep: &Sweep, figure: &str) -> FigureKind {
    FigureKind::of(sweep.played.iter().filter_map(|figures| Some(&Figure::named(figures, figure)?.measure)))
}
