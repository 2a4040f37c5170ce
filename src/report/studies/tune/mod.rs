//! A tuning in words, tables and charts.

mod finding;
mod sheets;

use super::test::{method, span};
use super::wording::{self, FigureKind, count, marked};
use super::{background, stalemate, varying};
use crate::model::{Change, list};
use crate::report::{Block, Cell, Mark, Report, Table};
use crate::request::quoted;
use crate::stats::{Estimate, Measure};
use crate::study::tune::{Candidate, Tuned};
use crate::study::{Case, Goal, Variant, Verdict};
use indexmap::{IndexMap, IndexSet};

const POINTS_SHOWN: usize = 10;
/// With more goals than this, a point shows only the one that it misses most.
const GOALS_SHOWN: usize = 4;

pub fn report(tuned: &Tuned, command: &str) -> Report {
    Report { background: background::of(&tuned.cases, command), ..tuned.report() }
}

impl Tuned {
    fn report(&self) -> Report {
        let (mut body, mut sheets) = (vec![self.ranking().into()], self.sheets());
        let best = self.tuning.best();
        body.extend(best.filter(|_| self.tuning.goals.len() > 1).map(|best| self.goals_at(best).into()));
        let answer = || {
            best.into_iter()
                .flat_map(|best| self.cases.iter().zip(&self.variants[best.point * self.cases.len()..]))
        };
        let (builds, sheet) = varying::builds(
            &["scenario".into()],
            answer().map(|(case, variant)| (vec![case.name().into()], variant)),
        );
        sheets.extend(sheet);
        let readings = self.tuning.candidates.iter().flat_map(|candidate| &candidate.readings);
        body.extend(builds.into_iter().chain([method(readings, self.cap)]).chain(self.charts()));
        if let Some(best) = best {
            body.push(Block::Text(
                if best.meets() { "To apply it, add:" } else { "To apply the nearest, add:" }.into(),
            ));
            body.push(Block::Code(self.set_lines(best, answer())));
        }
        let title = match &self.cases[..] {
            [case] => format!("Tuning {}", case.name()),
            cases => format!("Tuning {}", count(cases.len(), "scenario")),
        };
        Report { title, finding: self.finding() + &self.stalemates(), body, sheets, ..Report::default() }
    }

    /// The case in which most of a point's fights run out of rounds, and their share.
    fn most_stalled(&self, candidate: &Candidate) -> (usize, Measure) {
        let shares = self.tuning.goals.iter().zip(&candidate.readings);
        let shares = shares.map(|((case, _), reading)| (*case, reading.out_of_rounds));
        shares.max_by(|a, b| a.1.value.total_cmp(&b.1.value)).unwrap_or_default()
    }

    fn ranking(&self) -> Table {
        let (goals, candidates) = (0..self.tuning.goals.len(), &self.tuning.candidates);
        let shown = &candidates[..POINTS_SHOWN.min(candidates.len())];
        let rows = shown.iter().map(|candidate| {
            let worst = self.worst(candidate);
            let figures = match goals.len() {
                ..=GOALS_SHOWN => goals.clone().map(|goal| self.cell(candidate, goal)).collect(),
                _ => vec![self.name(worst).into(), self.cell(candidate, worst)],
            };
            let meets = match candidate.verdict() {
                Verdict::Undecided if candidate.breach.is_none() => "undecided".into(),
                _ => marked(candidate.meets().into(), candidate.breach.is_some()),
            };
            [varying::cells(&self.grid, candidate.point), figures, vec![meets]].concat()
        });
        let mut columns = varying::columns(&self.grid, &[]);
        match goals.len() {
            ..=GOALS_SHOWN => columns.extend(goals.clone().map(|goal| self.name(goal))),
            _ => columns.extend(["Largest miss", "Is"].map(String::from)),
        }
        columns.push("Meets".into());
        let at = columns.len() - 1;
        let table = Table::new(format!("The best of {}", count(candidates.len(), "point")), columns, rows);
        let table = match shown.iter().find_map(|candidate| candidate.breach.as_ref()) {
            Some(breach) => table.note(format!("† This makes a build illegal. In the first, {breach}.")),
            None => table,
        };
        stalemate::with_column(table, at, shown.iter().map(|candidate| self.most_stalled(candidate).1))
    }

    fn goals_at(&self, best: &Candidate) -> Table {
        let rows = best.readings.iter().enumerate().map(|(goal, reading)| {
            vec![
                self.name(goal).into(),
                self.cell(best, goal),
                self.span(goal).into(),
                reading.verdict.name().into(),
            ]
        });
        Table::new(
            format!("The goals at {}", self.grid.name(best.point)),
            ["Figure", "Is", "Should be", "Verdict"],
            rows,
        )
    }

    fn charts(&self) -> Vec<Block> {
        let (layout, mut by_point) = (varying::layout(&self.grid), Vec::from_iter(&self.tuning.candidates));
        by_point.sort_by_key(|candidate| candidate.point);
        let chart = |(index, (case, goal)): (usize, &(usize, Goal))| {
            let label = wording::label(&self.cases[*case], &goal.figure);
            let (axis, mark) =
                (self.kind(index).axis(&label), Mark { label: "Goal".into(), at: goal.middle() });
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
                "points far from the goal are played only briefly"
            };
            let subtitle = format!("{} · {note}", self.cases[*case].name());
            layout.chart("goal", &format!("{label} should be {}", self.span(index)), &subtitle, panels).into()
        };
        self.tuning.goals.iter().enumerate().take(2 * GOALS_SHOWN).map(chart).collect()
    }

    /// One line, unless respending gave the scenarios different builds.
    fn set_lines<'a>(
        &self,
        best: &Candidate,
        answer: impl Iterator<Item = (&'a Case, &'a Variant)>,
    ) -> String {
        let line = |changes: &[Change]| {
            changes
                .iter()
                .map(|change| format!("--set {}", quoted(&change.to_string())))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let mut lines: IndexMap<_, IndexSet<_>> = IndexMap::new();
        answer.for_each(|(case, variant)| {
            _ = lines.entry(line(&variant.changes)).or_default().insert(case.name())
        });
        if self.variants.iter().all(|variant| variant.builds.is_empty()) {
            return line(&self.grid.changes(best.point));
        }
        lines.shift_remove("");
        let is_one = lines.len() == 1;
        let lines = lines
            .into_iter()
            .map(|(line, names)| if is_one { line } else { format!("# {}\n{line}", list(names, "and")) });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The goal that a point misses most.
    fn worst(&self, candidate: &Candidate) -> usize {
        let mut goals = self.tuning.goals.iter().zip(&candidate.readings);
        goals
            .position(|((_, goal), reading)| {
                goal.relative_miss(reading.estimate.value) == candidate.misses[0]
            })
            .unwrap_or(0)
    }

    fn name(&self, goal: usize) -> String {
        let (case, goal) = &self.tuning.goals[goal];
        if self.cases.len() == 1 {
            goal.figure.clone()
        } else {
            format!("{} in {}", goal.figure, self.cases[*case].name())
        }
    }

    fn kind(&self, goal: usize) -> FigureKind {
        FigureKind::of(self.tuning.candidates.iter().map(|candidate| &candidate.readings[goal].measure))
    }

    fn span(&self, goal: usize) -> String {
        span(&self.tuning.goals[goal].1, self.kind(goal))
    }

    fn cell(&self, candidate: &Candidate, goal: usize) -> Cell {
        self.kind(goal).cell(candidate.readings[goal].estimate)
    }

    fn value(&self, candidate: &Candidate, goal: usize) -> String {
        self.kind(goal).say(candidate.readings[goal].estimate)
    }
}
