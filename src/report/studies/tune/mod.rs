//! A tuning in words, tables and charts.

mod finding;
mod sheets;

use super::test::{method, span};
use super::wording::{self, FigureKind, count, marked};
use super::{background, stalemate, varying};
use crate::{Block, Cell, Mark, Report, Table};
use finding::{finding, stalemates};
use indexmap::{IndexMap, IndexSet};
use model::{Change, Part, list};
use request::quoted;
use sheets::{sheets, single_changes};
use stats::{Estimate, Measure};
use study::tune::{Candidate, Tuned, Way};
use study::{Goal, Verdict};

const POINTS_SHOWN: usize = 10;
/// With more goals than this, a point shows only the one that it misses most.
const GOALS_SHOWN: usize = 4;

pub fn report(tuned: &Tuned, command: &str) -> Report {
    Report { background: background::of(&tuned.cases, command), ..findings(tuned) }
}

fn findings(tuned: &Tuned) -> Report {
    let (mut body, mut sheets) = match tuned.way {
        Way::Grid => (vec![ranking(tuned).into()], sheets(tuned)),
        Way::Search => (Vec::from_iter(changes(tuned)), sheets(tuned)),
        Way::SingleChanges => (Vec::from_iter(changes(tuned)), vec![single_changes(tuned)]),
    };
    let best = tuned.tuning.best();
    body.extend(best.filter(|_| tuned.tuning.goals.len() > 1).map(|best| goals_at(tuned, best).into()));
    let answer = || {
        best.into_iter()
            .flat_map(|best| tuned.cases.iter().zip(&tuned.variants[best.point * tuned.cases.len()..]))
    };
    let (builds, sheet) = varying::builds(
        &["scenario".into()],
        answer().map(|(case, variant)| (vec![case.name().into()], variant)),
    );
    sheets.extend(sheet);
    let readings = tuned.tuning.candidates.iter().flat_map(|candidate| &candidate.readings);
    body.extend(builds.into_iter().chain([method(readings, tuned.cap)]).chain(charts(tuned)));
    if let Some(best) = best.filter(|best| tuned.changes_by_case(best).iter().any(|it| !it.is_empty())) {
        body.push(Block::Text(
            if best.meets() { "To apply it, add:" } else { "To apply the nearest, add:" }.into(),
        ));
        body.push(Block::Code(set_lines(tuned, best)));
    }
    let gaps = if tuned.way == Way::Grid {
        varying::gaps(&tuned.space.grid, &tuned.variants)
    } else {
        String::new()
    };
    let title = match &tuned.cases[..] {
        [case] => format!("Tuning {}", case.name()),
        cases => format!("Tuning {}", count(cases.len(), "scenario")),
    };
    Report { title, finding: finding(tuned) + &stalemates(tuned) + &gaps, body, sheets, ..Report::default() }
}

/// The case in which most of a point's fights run out of rounds, and their share.
fn most_stalled(tuned: &Tuned, candidate: &Candidate) -> (usize, Measure) {
    let shares = tuned.tuning.goals.iter().zip(&candidate.readings);
    let shares = shares.map(|((case, _), reading)| (*case, reading.out_of_rounds));
    shares.max_by(|a, b| a.1.value.total_cmp(&b.1.value)).unwrap_or_default()
}

/// Its changes: "a.cover=light, field.distance=5".
fn name_of(tuned: &Tuned, candidate: &Candidate) -> String {
    let changes = if tuned.way == Way::Grid && candidate.size.0 == 0 {
        tuned.space.grid.changes(candidate.point)
    } else {
        tuned.changes(candidate)
    };
    let changes = Vec::from_iter(changes.iter().map(|it| Part::Change(&it.to_string()).to_string()));
    if changes.is_empty() { "no change".into() } else { changes.join(", ") }
}

/// For each value that a point changes: its path, and what it is now and then.
fn steps(tuned: &Tuned, candidate: &Candidate) -> Vec<[Cell; 3]> {
    let (space, point) = (&tuned.space, tuned.space.grid.coordinates(candidate.point));
    let to = varying::cells(&space.grid, candidate.point);
    let step = |axis: usize| {
        let from = space.values[axis].as_ref().map_or(Cell::Empty, varying::cell);
        [Part::Path(&space.grid.axes[axis].path).into(), from, to[axis].clone()]
    };
    space.changed(&point).into_iter().map(step).collect()
}

/// What a search's answers change. A single change has the figure beside it that comes closest to missing.
fn changes(tuned: &Tuned) -> Option<Block> {
    let is_single = tuned.way == Way::SingleChanges;
    let rows = tuned.answers().into_iter().flat_map(|candidate| {
        let worst = worst(tuned, candidate);
        let figure = [goal_name(tuned, worst).into(), goal_cell(tuned, candidate, worst)];
        steps(tuned, candidate).into_iter().map(move |step| {
            step.into_iter().chain(figure.clone().into_iter().filter(|_| is_single)).collect()
        })
    });
    let columns = &["Value", "From", "To", "Figure", "Is then"][..if is_single { 5 } else { 3 }];
    let caption = match (tuned.meets(), is_single) {
        (false, _) => "The nearest change",
        (_, true) => "Each of these changes would do by itself, the smallest first",
        _ => "The changes",
    };
    Some(Table::new(caption, columns.iter().copied(), rows))
        .filter(|table| !table.rows.is_empty())
        .map(Block::from)
}

fn ranking(tuned: &Tuned) -> Table {
    let (goals, candidates) = (0..tuned.tuning.goals.len(), &tuned.tuning.candidates);
    let shown = &candidates[..POINTS_SHOWN.min(candidates.len())];
    let rows = shown.iter().map(|candidate| {
        let worst = worst(tuned, candidate);
        let figures = match goals.len() {
            ..=GOALS_SHOWN => goals.clone().map(|goal| goal_cell(tuned, candidate, goal)).collect(),
            _ => vec![goal_name(tuned, worst).into(), goal_cell(tuned, candidate, worst)],
        };
        let meets = match candidate.verdict() {
            _ if candidate.is_gap => "cannot be played".into(),
            Verdict::Undecided if candidate.breach.is_none() => "undecided".into(),
            _ => marked(candidate.meets().into(), candidate.breach.is_some()),
        };
        [varying::cells(&tuned.space.grid, candidate.point), figures, vec![meets]].concat()
    });
    let mut columns = varying::columns(&tuned.space.grid, &[]);
    match goals.len() {
        ..=GOALS_SHOWN => columns.extend(goals.clone().map(|goal| goal_name(tuned, goal))),
        _ => columns.extend(["Largest miss", "Is"].map(String::from)),
    }
    columns.push("Meets".into());
    let at = columns.len() - 1;
    let table = Table::new(
        format!("The best of {}", varying::count(&tuned.space.grid, candidates.len())),
        columns,
        rows,
    );
    let table = match shown.iter().find_map(|candidate| candidate.breach.as_ref()) {
        Some(breach) => table.note(format!("† This makes a build illegal. In the first, {breach}.")),
        None => table,
    };
    stalemate::with_column(table, at, shown.iter().map(|candidate| most_stalled(tuned, candidate).1))
}

fn goals_at(tuned: &Tuned, best: &Candidate) -> Table {
    let rows = best.readings.iter().enumerate().map(|(goal, reading)| {
        vec![
            goal_name(tuned, goal).into(),
            goal_cell(tuned, best, goal),
            goal_span(tuned, goal).into(),
            reading.verdict.name().into(),
        ]
    });
    Table::new(
        if best.size.0 == 0 { "The goals".into() } else { "The goals after the change".to_string() },
        ["Figure", "Is", "Should be", "Verdict"],
        rows,
    )
}

/// Only a whole grid can be drawn.
fn charts(tuned: &Tuned) -> Vec<Block> {
    if tuned.way != Way::Grid {
        return Vec::new();
    }
    let (layout, mut by_point) =
        (varying::layout(&tuned.space.grid), Vec::from_iter(&tuned.tuning.candidates));
    by_point.sort_by_key(|candidate| candidate.point);
    let chart = |(index, (case, goal)): (usize, &(usize, Goal))| {
        let label = wording::label(&tuned.cases[*case], &goal.figure);
        let (axis, mark) =
            (goal_kind(tuned, index).axis(&label), Mark { label: "Goal".into(), at: goal.middle() });
        let reading = |point: usize| Some(&by_point[point].readings[index]).filter(|it| !it.is_stalemate);
        let estimate = |point: usize| reading(point).map_or(Estimate::exact(f64::NAN), |it| it.estimate);
        let panels = match layout.is_flat() {
            true => layout.curves(&axis, Some(&mark), estimate),
            false => layout.heat(&axis, Some(&mark), |point| {
                reading(point).map_or(Estimate::exact(f64::NAN), |it| it.measure.estimate())
            }),
        };
        let has_stalemates = by_point.iter().any(|point| point.readings[index].is_stalemate);
        let note = if has_stalemates {
            "stalemates are left out"
        } else {
            "values far from the goal are played only briefly"
        };
        let subtitle = format!("{} · {note}", tuned.cases[*case].name());
        layout
            .chart("goal", &format!("{label} should be {}", goal_span(tuned, index)), &subtitle, panels)
            .into()
    };
    tuned.tuning.goals.iter().enumerate().take(2 * GOALS_SHOWN).map(chart).collect()
}

/// One line, unless respending gave the scenarios different builds.
fn set_lines(tuned: &Tuned, best: &Candidate) -> String {
    let line = |changes: &[Change]| {
        changes
            .iter()
            .map(|change| format!("--set {}", quoted(&change.to_string())))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut lines: IndexMap<_, IndexSet<_>> = IndexMap::new();
    for (case, changes) in tuned.cases.iter().zip(tuned.changes_by_case(best)) {
        lines.entry(line(&changes)).or_default().insert(case.name());
    }
    if tuned.variants.iter().all(|variant| variant.builds.is_empty()) {
        return line(&tuned.changes(best));
    }
    lines.shift_remove("");
    let is_one = lines.len() == 1;
    let lines = lines
        .into_iter()
        .map(|(line, names)| if is_one { line } else { format!("# {}\n{line}", list(names, "and")) });
    lines.collect::<Vec<_>>().join("\n")
}

/// The goal that a point misses most.
fn worst(tuned: &Tuned, candidate: &Candidate) -> usize {
    let mut goals = tuned.tuning.goals.iter().zip(&candidate.readings);
    goals
        .position(|((_, goal), reading)| goal.relative_miss(reading.estimate.value) == candidate.misses[0])
        .unwrap_or(0)
}

fn goal_name(tuned: &Tuned, goal: usize) -> String {
    let (case, goal) = &tuned.tuning.goals[goal];
    if tuned.cases.len() == 1 {
        Part::Figure(&goal.figure).to_string()
    } else {
        format!("{} in {}", Part::Figure(&goal.figure), tuned.cases[*case].name())
    }
}

fn goal_kind(tuned: &Tuned, goal: usize) -> FigureKind {
    FigureKind::of(tuned.tuning.candidates.iter().map(|candidate| &candidate.readings[goal].measure))
}

fn goal_span(tuned: &Tuned, goal: usize) -> String {
    span(&tuned.tuning.goals[goal].1, goal_kind(tuned, goal))
}

fn goal_cell(tuned: &Tuned, candidate: &Candidate, goal: usize) -> Cell {
    goal_kind(tuned, goal).cell(candidate.readings[goal].estimate)
}

fn goal_value(tuned: &Tuned, candidate: &Candidate, goal: usize) -> String {
    goal_kind(tuned, goal).say(candidate.readings[goal].estimate)
}
