//! Horizontal bars, for outcomes, rankings and tornadoes.

use super::axes::{self, PAD};
use super::canvas::{Area, Canvas, IN_MEMORY, dashes};
use super::ruler::{Extent, Ruler};
use super::theme::LABEL;
use super::{Axis, Bar, Mark};
use plotters::prelude::{Color, Rectangle};
use plotters::style::text_anchor::HPos;

/// The share of the width that the bars' names may take.
const NAMES: f64 = 0.42;

pub fn values(bars: &[Bar]) -> Vec<f64> {
    bars.iter().flat_map(|bar| [bar.value.low, bar.value.value, bar.value.high]).chain([0.0]).collect()
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    extent: Extent,
    axis: &Axis,
    bars: &[Bar],
    mark: Option<&Mark>,
) -> f64 {
    let names: Vec<_> = bars.iter().map(|bar| LABEL.wrap(&bar.label, NAMES * area.width, 2)).collect();
    let figures: Vec<_> =
        bars.iter().map(|bar| LABEL.clip(&axis.scale.label(bar.value, None), 90.0)).collect();
    let gutter = LABEL.widest(names.iter().flatten());
    let roomy = bars.len() <= 6 || names.iter().any(|lines| lines.len() > 1);
    let (row, thickness) = if roomy { (34.0, 21.0) } else { (24.0, 16.0) };

    // A figure stands beyond the end of its bar, which may be the end of the axis.
    let beyond = LABEL.widest(&figures) + PAD;
    let before = if extent.low < 0.0 { beyond } else { 0.0 };
    let plot =
        Area { height: row * bars.len().max(1) as f64, ..area.inset(gutter + PAD + before, 0.0, beyond) };
    let ruler = Ruler::new(axis.scale, extent, plot.width / 55.0);
    let rows = bars.len().max(1) as f64;
    let frame = axes::frame(canvas, plot, &ruler, &Ruler::bare(-rows, 0.0));
    let x = |value| axes::place(&frame, value, 0.0).0;
    let middle = |i: usize| plot.top + row * (i as f64 + 0.5);

    for (i, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.value.value.is_finite()) {
        let [top, bottom] = [1.0, -1.0].map(|edge| edge * thickness / row / 2.0 - i as f64 - 0.5);
        let shape = Rectangle::new([(0.0, top), (bar.value.value, bottom)], bar.colour.rgb().filled());
        frame.draw(&shape).expect(IN_MEMORY);
        canvas.whisker((x(bar.value.low), middle(i)), (x(bar.value.high), middle(i)));
    }
    axes::rule(&frame, [(0.0, 0.0), (0.0, -rows)]);
    if let Some(mark) = mark {
        frame.draw(&dashes([(mark.at, 0.0), (mark.at, -rows)])).expect(IN_MEMORY);
    }
    for (i, ((bar, name), figure)) in bars.iter().zip(names).zip(figures).enumerate() {
        let y = middle(i);
        let top = y - LABEL.leading() * name.len() as f64 / 2.0;
        canvas.lines(name, (area.left + gutter, top), LABEL, HPos::Right);

        let (reach, width) = (Extent::of([0.0, bar.value.low, bar.value.high]), LABEL.width(&figure));
        let left = if bar.value.value < 0.0 { x(reach.low) - 5.0 - width } else { x(reach.high) + 5.0 };
        canvas.label(figure, (left, y), LABEL);
    }
    axes::name_below(canvas, plot, plot.bottom() + 20.0, &axis.label)
}
