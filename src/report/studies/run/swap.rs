//! What the ground is worth to each side.

use super::charts::Charts;
use crate::studies::cells::{FIGURE_COLUMNS, bounds, figure_cells};
use crate::studies::stalemate::sentence;
use crate::studies::wording::even;
use crate::{Axis, Bar, Block, Cell, Plot, Report, Sheet, Table, ThemeColour, percent, points};
use engine::Summary;
use model::{SideId, list};
use stats::Estimate;
use study::swap::Swapped;
use study::{Case, stalemate};

/// Puts the answer before that of the battle as it was drawn, since it is what was asked.
pub fn add(report: &mut Report, case: &Case, summary: &Summary, swapped: &Swapped) {
    let names = case.spec.side_names();
    let worth = SideId::BOTH.map(|side| swapped.worth(summary, side));
    let rows = SideId::BOTH.into_iter().map(|side| {
        let moves = swapped.swap.moves[side].iter().map(|(from, to)| format!("{from} to {to}"));
        vec![
            format!("{}: {}", side.key(), names[side]).into(),
            list(moves, "and").into(),
            Cell::Chance(worth[side].after.estimate()),
            Cell::Chance(worth[side].before.estimate()),
            Cell::Shift(worth[side].estimate()),
        ]
    });
    let table = Table::new("What the ground is worth", ["Side", "Moves from zone", "Score as drawn", "Exchanged", "Its own ground"], rows)
        .note("The last column is in percentage points. Goals stay where they are, unless they lie in a starting zone.");
    let bars = [("As drawn", worth[0].after), ("Zones exchanged", worth[0].before)];
    let bars = bars.map(|(label, score)| Bar {
        label: label.into(),
        value: score.estimate(),
        colour: ThemeColour::Nth(0),
    });
    let axis = Axis::chance(format!("Score of {}", names[0]));
    let plot = Plot::Bars { axis, bars: bars.into(), legend: Vec::new(), mark: Some(even()) };
    let chart = Charts::new(case, summary).chart("swap", "What the ground is worth", plot);
    report.body.splice(0..0, [Block::from(table), chart.into()]);

    let favoured = usize::from(worth[0].estimate().value < 0.0);
    let (best, estimate) = (worth[favoured], worth[favoured].estimate());
    let verdict = if best.is_zero() {
        "The ground is worth the same to both sides.".into()
    } else if best.is_real(1) {
        let [own, other] = [best.after, best.before].map(|score| percent(Estimate::exact(score.value)));
        let (name, points) = (&names[favoured], points(estimate).replace('+', ""));
        format!(
            "The ground favours {name}, by {points} percentage points: that side scores {own} from its own zones, and {other} from the other side's."
        )
    } else {
        let most = points(Estimate::exact(estimate.high));
        format!(
            "No advantage of ground shows: it is worth no more than {} percentage points to either side.",
            most.trim_start_matches('+')
        )
    };
    let share = stalemate::share(&swapped.summary.figures);
    let stalled = sentence("With the zones exchanged, ", share, || None);
    report.finding = format!("{verdict}{stalled} As drawn, {}", report.finding);

    let name = || Cell::from(case.name());
    let method = [swapped.summary.trials.into(), swapped.summary.engine.name().into()];
    for (metric, estimates) in
        [("swapped_score", worth.map(|it| it.before.estimate())), ("ground", worth.map(|it| it.estimate()))]
    {
        let row = |side: SideId| {
            [&[name(), metric.into(), side.key().into()][..], &bounds(estimates[side]), &method].concat()
        };
        report.sheets[0].rows.extend(SideId::BOTH.map(row));
    }
    let rows = swapped.summary.figures.iter().map(|figure| [vec![name()], figure_cells(figure)].concat());
    report.sheets.push(Sheet::new("swapped", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows));
}
