//! Heat maps, and the key to their colours.

use super::axes::{self, PAD};
use super::canvas::{Area, Canvas};
use super::font::Font;
use super::ruler::{Extent, Ruler};
use super::theme::{self, Colour, DIVERGING, NAME, ON_LIGHT, SEQUENTIAL, TICK};
use super::{Axis, Categories, Mark, Scale};
use plotters::style::text_anchor::HPos;
use stats::Estimate;

/// Which colour stands for which value.
pub struct Shading<'a> {
    axis: &'a Axis,
    ruler: Ruler,
    mark: Option<f64>,
}

impl<'a> Shading<'a> {
    pub fn new(axis: &'a Axis, extent: Extent, mark: Option<&Mark>) -> Self {
        let mark = mark.map(|mark| mark.at);
        Self { axis, ruler: Ruler::new(axis.scale, extent, 5.0), mark }
    }

    fn colour(&self, value: f64) -> Colour {
        let extent = self.ruler.extent;
        let Some(middle) = self.mark else { return theme::shade(SEQUENTIAL, extent.fraction(value)) };
        // Equal distances from the mark are equally dark.
        let reach = (extent.high - middle).max(middle - extent.low);
        theme::shade(DIVERGING, Extent { low: middle - reach, high: middle + reach }.fraction(value))
    }

    /// Draws the strip of colours under its name, and returns where it ends.
    pub fn key(&self, canvas: &mut Canvas, area: Area) -> f64 {
        const STEPS: u32 = 60;
        let top = axes::name_above(canvas, area, &self.axis.label).top - 4.0;
        let strip = Area { top, width: 300.0, height: 10.0, ..area };
        let Extent { low, high } = self.ruler.extent;
        for step in 0..STEPS {
            let fraction = f64::from(step) / f64::from(STEPS);
            let colour = self.colour(low + (high - low) * (fraction + 0.5 / f64::from(STEPS)));
            canvas.rect((strip.x(fraction), top), (strip.right(), strip.bottom()), colour);
        }
        for (value, label) in &self.ruler.ticks {
            let fraction = self.ruler.extent.fraction(*value);
            let anchor = if fraction == 0.0 { HPos::Left } else { HPos::Center };
            canvas.text(TICK.clip(label, 55.0), (strip.x(fraction), strip.bottom() + 10.0), TICK, anchor);
        }
        if let Some(x) = self.mark.map(|at| strip.x(self.ruler.extent.fraction(at))) {
            canvas.line([(x, top), (x, strip.bottom())], 2.0, ON_LIGHT);
        }
        strip.bottom() + 18.0
    }
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    shading: &Shading,
    x: &Categories,
    y: &Categories,
    cells: &[Vec<Estimate>],
) -> f64 {
    let (columns, rows) = (x.names.len(), y.names.len());
    let gutter = NAME.widest(&y.names).min(0.28 * area.width);
    let plot = axes::name_above(canvas, area, &y.label).inset(gutter + PAD, 0.0, 0.0);
    let width = plot.width / columns.max(1) as f64;
    let height = (0.7 * width).clamp(15.0, 36.0).min(900.0 / rows as f64);
    let plot = Area { height: height * rows as f64, ..plot };
    let corner =
        |column: usize, row: usize| (plot.left + width * column as f64, plot.top + height * row as f64);
    let value = |column: usize, row: usize| {
        cells
            .get(row)?
            .get(column)
            .map(|cell| cell.value)
            .filter(|v| v.is_finite() && column < columns && row < rows)
    };
    let filled: Vec<(usize, usize, f64)> =
        (0..rows).flat_map(|r| (0..columns).filter_map(move |c| Some((c, r, value(c, r)?)))).collect();

    let gap = if width.min(height) >= 12.0 { 0.5 } else { 0.0 };
    for &(column, row, value) in &filled {
        let ((left, top), (right, bottom)) = (corner(column, row), corner(column + 1, row + 1));
        canvas.rect((left + gap, top + gap), (right - gap, bottom - gap), shading.colour(value));
    }
    let estimates: Vec<_> = filled.iter().map(|&(column, row, _)| cells[row][column]).collect();
    if let Some((font, figures)) = figures(shading.axis.scale, &estimates, width, height) {
        for (&(column, row, value), figure) in filled.iter().zip(figures) {
            let (left, top) = corner(column, row);
            let font = Font { colour: theme::legible_on(shading.colour(value)), ..font };
            canvas.text(figure, (left + width / 2.0, top + height / 2.0), font, HPos::Center);
        }
    }
    // The contour follows the edges between cells, since nothing is known of the values in between.
    for &(column, row, here) in &filled {
        let crosses = |there: Option<f64>| {
            shading.mark.zip(there).is_some_and(|(mark, there)| (here >= mark) != (there >= mark))
        };
        let (x, y) = corner(column + 1, row + 1);
        if crosses(value(column + 1, row)) {
            canvas.line([(x, y - height - 1.0), (x, y + 1.0)], 2.0, ON_LIGHT);
        }
        if crosses(value(column, row + 1)) {
            canvas.line([(x - width - 1.0, y), (x + 1.0, y)], 2.0, ON_LIGHT);
        }
    }

    let font = if y.numbers().is_some() { TICK } else { NAME };
    for (row, name) in y.names.iter().enumerate().step_by(axes::stride(font.leading(), height)) {
        let lines = font.wrap(name, gutter, if height >= 2.0 * font.leading() { 2 } else { 1 });
        let top = corner(0, row).1 + (height - font.leading() * lines.len() as f64) / 2.0;
        canvas.lines(lines, (plot.left - PAD, top), font, HPos::Right);
    }
    axes::categories_below(canvas, plot, x, &axes::slots(plot, columns))
}

/// The cells' figures in the fullest form that fits all of them, if any does.
fn figures(scale: Scale, cells: &[Estimate], width: f64, height: f64) -> Option<(Font, Vec<String>)> {
    let fewer = Some(usize::from(scale == Scale::Number));
    [(NAME.size, None), (NAME.size, fewer), (9.0, fewer)].into_iter().find_map(|(size, digits)| {
        let font = Font { size, ..NAME };
        let figure = |value: &Estimate| {
            let figure = scale.label(*value, digits);
            (font.width(&figure) + 3.0 <= width && font.leading() <= height).then_some(figure)
        };
        Some((font, cells.iter().map(figure).collect::<Option<_>>()?))
    })
}
