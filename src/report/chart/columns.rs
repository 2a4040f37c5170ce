//! Stacked columns, for distributions.

use plotters::style::text_anchor::HPos;

use super::axes;
use super::canvas::{Area, Canvas};
use super::ruler::{Extent, Ruler};
use super::theme::NAME;
use super::{Axis, Categories, Series, ThemeColour};
use stats::Estimate;

const WIDEST: f64 = 64.0;

/// A column's pieces from the bottom up: each one's colour, its base, and its top with that piece's interval.
fn stack(series: &[Series], i: usize) -> Vec<(ThemeColour, f64, Estimate)> {
    let mut total = 0.0;
    let piece = |series: &Series| {
        let part = series.values.get(i).filter(|part| part.value.is_finite())?;
        let base = total;
        total += part.value;
        Some((series.colour, base, Estimate { value: total, low: base + part.low, high: base + part.high }))
    };
    series.iter().filter_map(piece).collect()
}

pub fn values(x: &Categories, series: &[Series]) -> Vec<f64> {
    let pieces = (0..x.names.len()).flat_map(|i| stack(series, i));
    pieces.flat_map(|(_, _, top)| [top.low, top.high]).chain([0.0]).collect()
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    extent: Extent,
    x: &Categories,
    axis: &Axis,
    series: &[Series],
) -> f64 {
    let ruler = Ruler::new(axis.scale, extent, area.height / axes::TICK_SPACING);
    let plot = axes::values_left(canvas, area, &ruler, &axis.label);
    let y = |value| plot.y(ruler.extent.fraction(value));
    let places = axes::slots(plot, x.names.len());
    let slot = plot.width / places.len() as f64;
    let half = (0.4 * slot).clamp(0.25, WIDEST / 2.0);

    let mut totals = Vec::new();
    for (i, &at) in places.iter().enumerate() {
        let pieces = stack(series, i);
        for &(colour, base, top) in pieces.iter().filter(|(_, base, top)| top.value != *base) {
            canvas.rect((at - half, y(base)), (at + half, y(top.value)), colour.rgb());
        }
        for (_, _, top) in pieces.iter().filter(|_| half >= 3.0) {
            canvas.whisker((at, y(top.low)), (at, y(top.high)));
        }
        if let Some(&(_, _, top)) = pieces.last() {
            let peak = pieces.iter().map(|(_, _, top)| top.high).fold(0.0, f64::max);
            totals.push((axis.scale.label(top, None), (at, y(peak) - 9.0)));
        }
    }
    if NAME.widest(totals.iter().map(|(label, _)| label)) + 3.0 <= slot {
        for (label, at) in totals {
            canvas.text(label, at, NAME, HPos::Center);
        }
    }
    axes::baseline(canvas, plot, ruler.extent.fraction(0.0));
    axes::categories_below(canvas, plot, x, &places)
}
