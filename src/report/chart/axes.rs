//! The grid and labels around a plot.

use super::Categories;
use super::canvas::{Area, Canvas, IN_MEMORY, Point, length, stroke};
use super::ruler::{Extent, Ruler, round_step};
use super::theme::{FAINT, GRID, NAME, TICK};
use draw::{DOTS_PER_PIXEL, Picture};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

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

pub type Frame = DrawingArea<Picture, Cartesian2d<Ruler, Ruler>>;

/// Names a vertical value axis. Returns the area inside its labels.
pub fn inside(canvas: &mut Canvas, area: Area, ruler: &Ruler, label: &str) -> Area {
    name_above(canvas, area, label).inset(TICK.widest(ruler.labels()).min(area.width / 3.0) + PAD, PAD, 0.0)
}

/// Draws the grid and the ticks of a plot. What is drawn on the frame goes by their values.
pub fn frame(canvas: &Canvas, plot: Area, x: &Ruler, y: &Ruler) -> Frame {
    let every = stride(TICK.widest(x.labels()) + PAD, plot.width / (x.ticks.len().max(2) - 1) as f64);
    let x = Ruler { ticks: x.ticks.iter().step_by(every).cloned().collect(), ..*x };
    let with_labels = Area { left: 0.0, width: plot.right(), height: plot.height + 20.0, ..plot };
    let area = canvas.part(with_labels);
    let mut builder = ChartBuilder::on(&area);
    builder.y_label_area_size(length(plot.left)).x_label_area_size(length(20.0));
    let mut chart = builder.build_cartesian_2d(x, y.clone()).expect(IN_MEMORY);
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(stroke(GRID, 1.0)).light_line_style(TRANSPARENT).axis_style(TRANSPARENT);
    mesh.set_all_tick_mark_size(length(PAD / 2.0)).label_style(TICK.style()).draw().expect(IN_MEMORY);
    chart.plotting_area().clone()
}

pub fn rule(frame: &Frame, ends: [(f64, f64); 2]) {
    frame.draw(&PathElement::new(ends, stroke(FAINT, 1.0))).expect(IN_MEMORY);
}

/// Where a frame's values lie on the canvas.
pub fn place(frame: &Frame, x: f64, y: f64) -> Point {
    let (x, y) = frame.map_coordinate(&(x, y));
    (f64::from(x) / DOTS_PER_PIXEL, f64::from(y) / DOTS_PER_PIXEL)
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
