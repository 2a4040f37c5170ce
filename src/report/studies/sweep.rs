//! The report on a sweep.

use super::cells::{FIGURE_COLUMNS, figure_cells};
use super::wording::{self, FigureKind, count, marked};
use super::{background, stalemate, varying};
use crate::engine::Figure;
use crate::model::Scenario;
use crate::report::{Block, Cell, Report, Sheet, Table};
use crate::study::stalemate::{is_notable, is_stalemate};
use crate::study::sweep::Sweep;

pub fn report(sweep: &Sweep, command: &str) -> Report {
    Report { background: background::of(std::slice::from_ref(&sweep.case), command), ..sweep.report() }
}

impl Sweep {
    fn report(&self) -> Report {
        let (layout, label) = (varying::layout(&self.grid), wording::label(&self.case, &self.figure));
        let (axis, mark) = (self.kind(&self.figure).axis(&label), wording::mark(&self.figure));
        let estimate = |point: usize| self.measure(point, &self.figure).estimate();
        let title = format!("{label} by {}", crate::model::list(varying::columns(&self.grid, &[]), "and"));
        let cell = |point: usize, figure: &str| {
            let measure = self.measure(point, figure);
            let is_marked = figure == self.figure && !self.variants[point].legal;
            marked(FigureKind::of([&measure]).cell(measure.estimate()), is_marked)
        };
        let stalled = self.stalled();
        let mut tables = if layout.is_flat() {
            let shown = self.headlines();
            let mut columns = shown.clone();
            columns.splice(1..1, stalled.first().map(|_| stalemate::HEADING.into()));
            layout.lists(&title, &columns, |point| {
                let mut row: Vec<_> = shown.iter().map(|figure| cell(point, figure)).collect();
                row.splice(1..1, stalled.first().map(|_| stalemate::cell(self.out_of_rounds(point))));
                row
            })
        } else {
            layout.grids(if self.grid.axes.len() > 2 { &label } else { &title }, |point| {
                cell(point, &self.figure)
            })
        };
        if !layout.is_flat() && !stalled.is_empty() {
            let caption = "Fights that run out of rounds, where over 5% do";
            tables.extend(layout.grids(caption, |point| stalemate::cell(self.out_of_rounds(point))));
        }
        let noted =
            |table: Table| match table.rows.iter().flatten().any(|cell| matches!(cell, Cell::Marked(_))) {
                true => table.note("† A build here is illegal, or leaves points unspent.").into(),
                false => table.into(),
            };
        let mut body: Vec<Block> = tables.into_iter().map(noted).collect();
        let points = || {
            self.variants.iter().enumerate().map(|(at, variant)| (varying::cells(&self.grid, at), variant))
        };
        let (builds, builds_sheet) = varying::builds(&varying::columns(&self.grid, &[]), points());
        body.extend(builds);
        let is_sampled =
            self.played.iter().flat_map(|figures| figures.iter()).any(|figure| figure.trials > 0);
        body.push(wording::method(std::slice::from_ref(&self.case), is_sampled));
        let mut subtitle = match self.variants.iter().all(|variant| variant.legal) {
            true => self.case.name().into(),
            false => format!("{} · some builds are not legal: see † in the table", self.case.name()),
        };
        if !stalled.is_empty() {
            subtitle += " · some fights run out of rounds: see the table";
        }
        let chart = |name, panels| Block::from(layout.chart(name, &title, &subtitle, panels));
        if !layout.is_flat() {
            body.push(chart(
                "heat",
                layout.heat(&axis, mark.as_ref(), |point| self.measure(point, &self.figure).estimate()),
            ));
        }
        body.push(chart("curves", layout.curves(&axis, mark.as_ref(), estimate)));

        let rows = points().zip(&self.played).flat_map(|((lead, variant), figures)| {
            figures
                .iter()
                .map(move |figure| [lead.clone(), vec![variant.legal.into()], figure_cells(figure)].concat())
        });
        let columns = varying::columns(&self.grid, &[&["legal"][..], &FIGURE_COLUMNS].concat());
        Report {
            title: format!("Sweep of {}", self.case.name()),
            finding: self.finding(&label),
            body,
            sheets: [Sheet::new("sweep", columns, rows)].into_iter().chain(builds_sheet).collect(),
            ..Report::default()
        }
    }

    fn finding(&self, label: &str) -> String {
        let points =
            (0..self.played.len()).map(|point| (point, self.measure(point, &self.figure).estimate()));
        let points: Vec<_> = points.filter(|(_, estimate)| !estimate.value.is_nan()).collect();
        let least_by = |key: &dyn Fn(usize, f64) -> f64| {
            let least = points.iter().min_by(|a, b| key(a.0, a.1.value).total_cmp(&key(b.0, b.1.value)));
            least.copied().unwrap_or_default()
        };
        let (kind, aside) = (self.kind(&self.figure), |point| stalemate::aside(self.out_of_rounds(point)));
        let tell = |(point, estimate)| {
            format!("{} at {}{}", kind.say(estimate), self.grid.name(point), aside(point))
        };
        let (lowest, highest) = (least_by(&|_, value| value), least_by(&|_, value| -value));
        let mut finding = match points.len() {
            1 => format!("{label} is {}.", tell(lowest)),
            _ if lowest.0 == highest.0 => {
                format!("{label} is {} throughout{}.", kind.say(lowest.1), aside(lowest.0))
            }
            _ => format!("{label} runs from {} to {}.", tell(lowest), tell(highest)),
        };
        let ends = |point| !is_stalemate(self.out_of_rounds(point));
        let even = least_by(&|point, value| if ends(point) { (value - 0.5).abs() } else { f64::INFINITY });
        if wording::mark(&self.figure).is_some()
            && lowest.1.value < 0.5
            && highest.1.value > 0.5
            && ends(even.0)
        {
            finding += &format!(" The nearest to an even fight is {}.", tell(even));
        }
        let (stalled, share) = (self.stalled(), |point: &usize| self.out_of_rounds(*point).value);
        if let Some(&worst) = stalled.iter().rev().max_by(|a, b| share(a).total_cmp(&share(b))) {
            let lead =
                format!("Fights stall at {}. At {}, ", count(stalled.len(), "point"), self.grid.name(worst));
            let cause = || self.variants[worst].stalemate_cause(&self.case);
            finding += &stalemate::sentence(&lead, self.out_of_rounds(worst), cause);
        }
        match self.variants.iter().filter(|variant| !variant.legal).count() {
            0 => finding,
            illegal => format!("{finding} At {} a build is not legal.", count(illegal, "point")),
        }
    }

    /// The points at which a notable share of fights run out of rounds.
    fn stalled(&self) -> Vec<usize> {
        (0..self.played.len()).filter(|point| is_notable(self.out_of_rounds(*point))).collect()
    }

    /// The figure, and those that say most beside it.
    fn headlines(&self) -> Vec<String> {
        let usual: &[&str] = match self.case.scenario {
            Scenario::Battle(_) => &["win.a", "win.b", "draw", "rounds"],
            Scenario::Check(_) => {
                &["enhanced_success", "basic_success", "partial_failure", "critical_failure"]
            }
            Scenario::Infiltration(_) => &["mission", "loud", "retreat", "stalemate", "rounds"],
            Scenario::Campaign(_) => &["success", "casualty"],
        };
        let comes_up =
            |figure: &str| (0..self.played.len()).any(|point| self.measure(point, figure).value > 0.0);
        let failures = self.case.spec.stages().iter().map(|stage| format!("failed.{}", stage.name));
        let others = usual.iter().map(|figure| figure.to_string()).chain(failures);
        let others = others.filter(|figure| *figure != self.figure && comes_up(figure));
        std::iter::once(self.figure.clone()).chain(others.take(6)).collect()
    }

    fn kind(&self, figure: &str) -> FigureKind {
        FigureKind::of(
            self.played.iter().filter_map(|figures| Some(&Figure::named(figures, figure)?.measure)),
        )
    }
}
