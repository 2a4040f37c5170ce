//! Lines in the bands of their intervals.

use super::axes;
use super::canvas::{Area, Canvas};
use super::ruler::{Extent, Ruler};
use super::{Axis, Categories, Mark, Series};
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
    let plot = axes::values_left(canvas, area, &ruler, &axis.label);
    let y = |value| plot.y(ruler.extent.fraction(value));
    let places = places(plot, x);
    let every = axes::stride(MARKER_SPACING, plot.width / places.len() as f64);
    let runs: Vec<_> =
        series.iter().flat_map(|s| runs(&places, s).into_iter().map(|run| (s.colour, run))).collect();

    axes::baseline(canvas, plot, 0.0);
    // All bands go first, so that none tints another's line.
    for (colour, run) in runs.iter().filter(|(_, run)| run.iter().any(|(_, v)| y(v.low) - y(v.high) > 2.0)) {
        let upper = run.iter().map(|(at, v)| (*at, y(v.high.max(v.value))));
        let lower = run.iter().rev().map(|(at, v)| (*at, y(v.low.min(v.value))));
        canvas.polygon(upper.chain(lower).collect(), colour.rgb(), BAND_OPACITY);
    }
    if let Some(mark) = mark {
        canvas.dashes((plot.left, y(mark.at)), (plot.right(), y(mark.at)));
    }
    for (colour, run) in &runs {
        let points: Vec<_> = run.iter().map(|(at, v)| (*at, y(v.value))).collect();
        canvas.line(points.clone(), 2.0, colour.rgb());
        for point in points.into_iter().step_by(every) {
            canvas.marker(point, *colour);
        }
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
