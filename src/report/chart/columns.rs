//! Stacked columns, for distributions.

use super::canvas::{Area, Canvas, IN_MEMORY};
use super::ruler::{Extent, Ruler};
use super::theme::NAME;
use super::{Axis, Categories, Series, ThemeColour, axes};
use plotters::prelude::{Color, Rectangle};
use plotters::style::text_anchor::HPos;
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
    let plot = axes::inside(canvas, area, &ruler, &axis.label);
    let frame = axes::frame(canvas, plot, &Ruler::bare(plot.left, plot.right()), &ruler);
    let y = |value| axes::place(&frame, 0.0, value).1;
    let places = axes::slots(plot, x.names.len());
    let slot = plot.width / places.len() as f64;
    let half = (0.4 * slot).clamp(0.25, WIDEST / 2.0);

    let mut totals = Vec::new();
    for (i, &at) in places.iter().enumerate() {
        let pieces = stack(series, i);
        for &(colour, base, top) in pieces.iter().filter(|(_, base, top)| top.value != *base) {
            let piece = Rectangle::new([(at - half, base), (at + half, top.value)], colour.rgb().filled());
            frame.draw(&piece).expect(IN_MEMORY);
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
    axes::rule(&frame, [(plot.left, 0.0), (plot.right(), 0.0)]);
    axes::categories_below(canvas, plot, x, &places)
}
