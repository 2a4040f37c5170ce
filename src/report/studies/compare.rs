//! The report on some scenarios before and after a change.

use super::wording::{self, FigureKind, count, marked};
use super::{background, labels, stalemate, varying, versions};
use crate::{Bar, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour};
use model::Part;
use study::compare::{Compared, Comparison, Row};
use study::stalemate::is_notable;
use study::{Case, Difference};

const MOST_BARS: usize = 30;

pub fn report(compared: &Compared, command: &str) -> Report {
    let (Compared { cases, variants, what, .. }, rows) = (compared, compared.rows());
    let named = cases.iter().zip(variants).map(|(case, variant)| (vec![case.name().into()], variant));
    let (builds, builds_sheet) = varying::builds(&["scenario".into()], named);
    let is_sampled = rows.iter().any(|row| row.difference.before.trials + row.difference.after.trials > 0);
    let mut body: Vec<_> = [table(&rows).into()].into_iter().chain(builds).collect();
    let subtitle = if compared.versions.is_some() { "From the earlier version to this one" } else { what };
    body.extend([wording::method(cases, is_sampled), chart(&rows, subtitle).into()]);
    let report = Report {
        title: format!("Before and after {what}"),
        finding: finding(&rows) + &stalemates(&rows),
        body,
        background: background::of(compared.versions.as_ref().map_or(cases, |it| &it.later), command),
        sheets: [sheet(cases, &compared.figures)].into_iter().chain(builds_sheet).collect(),
        ..Report::default()
    };
    match &compared.versions {
        Some(versions) => versions::note(cases, versions, &rows, report),
        None => report,
    }
}

fn finding(rows: &[Row]) -> String {
    let real: Vec<_> = rows.iter().filter(|row| row.is_real).collect();
    let untouched = rows.iter().filter(|row| row.difference.is_zero()).count();
    let tell = |row: &Row| {
        let (kind, Difference { before, after, .. }) =
            (FigureKind::of([&row.difference.before]), row.difference);
        let (label, shift) =
            (wording::label(row.case, row.figure), kind.say_shift(row.difference.estimate()));
        format!(
            "{label} goes from {}{} to {}{}: {shift}",
            kind.say(before.estimate()),
            stalemate::aside(row.out_of_rounds[0]),
            kind.say(after.estimate()),
            stalemate::aside(row.out_of_rounds[1])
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

/// Names the scenario that stalls most after the change, or else before it.
fn stalemates(rows: &[Row]) -> String {
    let tell = |version: usize| {
        let stalled: Vec<_> = rows.iter().filter(|row| is_notable(row.out_of_rounds[version])).collect();
        let share = |row: &Row| row.out_of_rounds[version];
        let worst = stalled.iter().rev().max_by(|a, b| share(a).value.total_cmp(&share(b).value))?;
        let (when, name) = (["Before", "After"][version], worst.case.name());
        let lead = match stalled.len() {
            1 => format!("{when} the change, in {name}, "),
            many => format!("{when} the change, fights stall in {many} scenarios. In {name}, "),
        };
        let cause = || match (version, worst.later) {
            (0, _) => worst.case.stalemate_cause(),
            (_, Some(later)) => later.stalemate_cause(),
            _ => worst.variant.stalemate_cause(worst.case),
        };
        // The finding has given the share of a scenario that stands alone.
        Some(match rows {
            [only] if only.is_real => {
                cause().map_or(String::new(), |cause| format!(" They do because {cause}."))
            }
            _ => stalemate::sentence(&lead, share(worst), cause),
        })
    };
    tell(1).or_else(|| tell(0)).unwrap_or_default()
}

/// The rows of one table may be of different sides.
fn figure_of(row: &Row) -> String {
    labels::capitalised(&labels::figure(&row.later.unwrap_or(row.case).spec, row.figure))
}

fn table(rows: &[Row]) -> Table {
    let cells = rows.iter().map(|row| {
        let (kind, difference) = (FigureKind::of([&row.difference.before]), row.difference);
        let reading = match (row.is_real, difference.is_zero()) {
            (true, _) => "real",
            (_, true) => "untouched",
            _ => "noise",
        };
        let [before, after] =
            [difference.before, difference.after].map(|measure| kind.cell(measure.estimate()));
        let (after, shift) = (marked(after, row.variant.breach.is_some()), kind.shift(difference.estimate()));
        vec![row.case.name().into(), figure_of(row).into(), before, after, shift, reading.into()]
    });
    let mut note =
        "A difference in a chance is in percentage points. Noise: luck alone could have made it.".to_string();
    if let Some(breach) = rows.iter().find_map(|row| row.variant.breach.as_ref()) {
        note += &format!(" † The change makes a build illegal: {breach}.");
    }
    let table = Table::new(
        "Differences, largest first",
        ["Scenario", "Figure", "Before", "After", "Difference", ""],
        cells,
    )
    .note(note);
    let shares = |version: usize| rows.iter().map(move |row| row.out_of_rounds[version]);
    stalemate::with_column(stalemate::with_column(table, 4, shares(1)), 3, shares(0))
}

fn chart(rows: &[Row], what: &str) -> Chart {
    let bars = rows.iter().take(MOST_BARS).map(|row| Bar {
        label: row.case.name().into(),
        value: row.difference.estimate(),
        colour: if row.is_real { ThemeColour::Nth(0) } else { ThemeColour::Muted },
    });
    let figures: indexmap::IndexSet<_> =
        rows.iter().map(|row| Part::Figure(row.figure).to_string()).collect();
    let axis =
        FigureKind::of(rows.iter().map(|row| &row.difference.before)).shift_axis(&model::list(figures, "or"));
    let legend = vec![("Real".into(), ThemeColour::Nth(0)), ("Noise".into(), ThemeColour::Muted)];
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
