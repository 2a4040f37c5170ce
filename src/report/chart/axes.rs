//! The grid and labels around a plot.

use plotters::style::text_anchor::HPos;

use super::Categories;
use super::canvas::{Area, Canvas};
use super::ruler::{Extent, Ruler, round_step};
use super::theme::{FAINT, GRID, NAME, TICK};

/// Between a plot and its labels.
pub const PAD: f64 = 7.0;
/// The least distance between the ticks of a vertical axis.
pub const TICK_SPACING: f64 = 36.0;
const LONGEST_UPRIGHT: f64 = 130.0;

/// Names the vertical axis above it, where it can be read without turning the book. Returns what is left.
pub fn name_above(canvas: &mut Canvas, area: Area, label: &str) -> Area {
    let bottom = canvas.lines(TICK.wrap(label, area.width, 1), (area.left, area.top), TICK, HPos::Left);
    area.inset(0.0, bottom - area.top + PAD, 0.0)
}

/// Names the horizontal axis. Returns where the name ends.
pub fn name_below(canvas: &mut Canvas, area: Area, top: f64, label: &str) -> f64 {
    canvas.lines(TICK.wrap(label, area.width, 2), (area.x(0.5), top + 4.0), TICK, HPos::Center)
}

/// Draws a vertical value axis and its grid. Returns the area inside it.
pub fn values_left(canvas: &mut Canvas, area: Area, ruler: &Ruler, label: &str) -> Area {
    let gutter = TICK.widest(ruler.labels()).min(area.width / 3.0);
    let plot = name_above(canvas, area, label).inset(gutter + PAD, PAD, 0.0);
    for (fraction, label) in &ruler.ticks {
        let y = plot.y(*fraction);
        canvas.line([(plot.left, y), (plot.right(), y)], 1.0, GRID);
        canvas.text(TICK.clip(label, gutter), (plot.left - PAD, y), TICK, HPos::Right);
    }
    plot
}

/// Draws a horizontal value axis and its grid. Returns where it ends.
pub fn values_below(canvas: &mut Canvas, plot: Area, ruler: &Ruler, label: &str) -> f64 {
    let every = stride(TICK.widest(ruler.labels()) + PAD, plot.width / (ruler.ticks.len() as f64 - 1.0));
    for (fraction, label) in ruler.ticks.iter().step_by(every) {
        let x = plot.x(*fraction);
        canvas.line([(x, plot.top), (x, plot.bottom())], 1.0, GRID);
        canvas.text(label, (x, plot.bottom() + 12.0), TICK, HPos::Center);
    }
    name_below(canvas, plot, plot.bottom() + 20.0, label)
}

pub fn baseline(canvas: &mut Canvas, plot: Area, fraction: f64) {
    canvas.line([(plot.left, plot.y(fraction)), (plot.right(), plot.y(fraction))], 1.0, FAINT);
}

/// The middles of `count` equal slots across a plot.
pub fn slots(plot: Area, count: usize) -> Vec<f64> {
    (0..count).map(|i| plot.x((i as f64 + 0.5) / count as f64)).collect()
}

/// Every how many slots a label that `needs` so much room can go.
pub fn stride(needs: f64, slot: f64) -> usize {
    if needs <= slot { 1 } else { (round_step(needs / slot) as usize).max(1) }
}

/// Labels the categories at `places` below a plot, and returns where they end. Numbers are thinned out;
/// names are wrapped, and failing that set upright.
pub fn categories_below(canvas: &mut Canvas, plot: Area, x: &Categories, places: &[f64]) -> f64 {
    let slot = plot.width / places.len().max(1) as f64;
    let (top, room) = (plot.bottom() + 5.0, slot - 4.0);
    let labelled = || x.names.iter().zip(places);
    let words = x.names.iter().flat_map(|name| name.split(' '));
    let bottom = if let Some(numbers) = x.numbers() {
        numbers_below(canvas, top, x, &numbers, places)
    } else if TICK.widest(words) <= room || room >= LONGEST_UPRIGHT {
        let draw = |(name, &at): (&String, &f64)| {
            canvas.lines(NAME.wrap(name, room, 3), (at, top), NAME, HPos::Center)
        };
        labelled().map(draw).fold(top, f64::max)
    } else {
        for (name, &at) in labelled().step_by(stride(TICK.size, slot)) {
            canvas.upright_text(TICK.clip(name, LONGEST_UPRIGHT), (at, top + 2.0), NAME);
        }
        top + TICK.widest(&x.names).min(LONGEST_UPRIGHT) + 4.0
    };
    name_below(canvas, plot, bottom, &x.label)
}

fn numbers_below(canvas: &mut Canvas, top: f64, x: &Categories, numbers: &[f64], places: &[f64]) -> f64 {
    let needs = TICK.widest(&x.names) + 6.0;
    let span = Extent::of(places.iter().copied());
    let every = stride(needs, (span.high - span.low) / (places.len() as f64 - 1.0));
    // Counting 5, 10, 15 reads better than 1, 6, 11.
    let first = numbers.iter().take(every).position(|n| n % every as f64 == 0.0).unwrap_or(0);
    let mut taken: Vec<f64> = Vec::new();
    for (name, &at) in x.names.iter().zip(places).skip(first).step_by(every) {
        if taken.iter().all(|other| (at - other).abs() >= needs - 1.0) {
            canvas.lines(vec![name.clone()], (at, top), TICK, HPos::Center);
            taken.push(at);
        }
    }
    top + TICK.leading()
}
