//! Lines in the bands of their intervals.

use super::canvas::{Area, Canvas, IN_MEMORY, dashes, stroke};
use super::ruler::{Extent, Ruler};
use super::{Axis, Categories, Mark, Series, axes};
use plotters::prelude::{Color, PathElement, Polygon};
use stats::Estimate;

const BAND_OPACITY: f64 = 0.2;
/// Markers any closer than this would hide their line.
const MARKER_SPACING: f64 = 14.0;

pub fn values(series: &[Series]) -> Vec<f64> {
    series.iter().flat_map(|series| &series.values).flat_map(|v| [v.low, v.value, v.high]).collect()
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    extent: Extent,
    (x, axis): (&Categories, &Axis),
    series: &[Series],
    mark: Option<&Mark>,
) -> f64 {
    let ruler = Ruler::new(axis.scale, extent, area.height / axes::TICK_SPACING);
    let plot = axes::inside(canvas, area, &ruler, &axis.label);
    let frame = axes::frame(canvas, plot, &Ruler::bare(plot.left, plot.right()), &ruler);
    let y = |value| axes::place(&frame, 0.0, value).1;
    let level = |value: f64| [(plot.left, value), (plot.right(), value)];
    let places = places(plot, x);
    let every = axes::stride(MARKER_SPACING, plot.width / places.len() as f64);
    let runs: Vec<_> =
        series.iter().flat_map(|s| runs(&places, s).into_iter().map(|run| (s.colour, run))).collect();

    axes::rule(&frame, level(ruler.extent.low));
    // All bands go first, so that none tints another's line.
    for (colour, run) in runs.iter().filter(|(_, run)| run.iter().any(|(_, v)| y(v.low) - y(v.high) > 2.0)) {
        let upper = run.iter().map(|(at, v)| (*at, v.high.max(v.value)));
        let lower = run.iter().rev().map(|(at, v)| (*at, v.low.min(v.value)));
        frame
            .draw(&Polygon::new(Vec::from_iter(upper.chain(lower)), colour.rgb().mix(BAND_OPACITY)))
            .expect(IN_MEMORY);
    }
    if let Some(mark) = mark {
        frame.draw(&dashes(level(mark.at))).expect(IN_MEMORY);
    }
    for (colour, run) in &runs {
        let points = Vec::from_iter(run.iter().map(|(at, v)| (*at, v.value)));
        frame.draw(&PathElement::new(points, stroke(colour.rgb(), 2.0))).expect(IN_MEMORY);
        run.iter().step_by(every).for_each(|(at, v)| canvas.marker((*at, y(v.value)), *colour));
        if let [(at, alone)] = run[..] {
            canvas.whisker((at, y(alone.low)), (at, y(alone.high)));
        }
    }
    axes::categories_below(canvas, plot, x, &places)
}

fn places(plot: Area, x: &Categories) -> Vec<f64> {
    let Some(numbers) = x.numbers() else { return axes::slots(plot, x.names.len()) };
    let (extent, inner) = (Extent::of(numbers.iter().copied()), plot.inset(12.0, 0.0, 12.0));
    numbers.into_iter().map(|number| inner.x(extent.fraction(number))).collect()
}

/// The unbroken stretches of a series, from left to right.
fn runs(places: &[f64], series: &Series) -> Vec<Vec<(f64, Estimate)>> {
    let mut points: Vec<_> = places.iter().copied().zip(series.values.iter().copied()).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.split(|(_, v)| !v.value.is_finite()).filter(|run| !run.is_empty()).map(<[_]>::to_vec).collect()
}
