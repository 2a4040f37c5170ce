//! A chart from top to bottom: titles, legend, then the panels in a grid.

use super::canvas::{Area, Canvas};
use super::heat::Shading;
use super::ruler::Extent;
use super::theme::{PANEL, SUBTITLE, TITLE};
use super::{Axis, Chart, Mark, Panel, Plot, bars, columns, curves, fit, flow, heat, legend, map};
use draw::Picture;
use plotters::style::text_anchor::HPos;
use std::mem::discriminant;

pub const WIDE: f64 = 720.0;
pub const NARROW: f64 = 440.0;
const MARGIN: f64 = 22.0;
const GUTTER: f64 = 24.0;

pub fn draw(chart: &Chart, breadth: f64) -> Picture {
    let mut canvas = Canvas::new(breadth);
    let panels = &chart.panels[..];
    let extents = extents(panels);
    let below = |top| Area { left: MARGIN, top, width: breadth - 2.0 * MARGIN, height: 0.0 };
    let room = below(0.0).width;

    let mut y = canvas.lines(TITLE.wrap(&chart.title, room, 3), (MARGIN, MARGIN - 4.0), TITLE, HPos::Left);
    y = canvas.lines(SUBTITLE.wrap(&chart.subtitle, room, 4), (MARGIN, y + 3.0), SUBTITLE, HPos::Left);
    y = legend::draw(&mut canvas, below(y + 8.0), panels);
    for (i, Panel { plot, .. }) in panels.iter().enumerate() {
        if let Plot::Heat { scale, .. } = plot
            && !panels[..i].iter().any(|earlier| earlier.plot.shares_scale(plot))
        {
            y = Shading::new(scale, extents[i], plot.mark()).key(&mut canvas, below(y + 4.0));
        }
    }

    if let Some((Panel { plot: plot @ Plot::Map(_), .. }, &extent)) = panels.first().zip(extents.first())
        && let Some(axis) = plot.axis()
    {
        y = map::HeatScale::new(extent).key(&mut canvas, below(y + 4.0), &axis.label);
    }

    let has_room = panels.len() > 1 && breadth >= WIDE;
    let abreast = if has_room && panels.iter().all(|panel| panel.plot.is_narrow()) { 2 } else { 1 };
    let width = (room + GUTTER) / abreast as f64 - GUTTER;
    let height = if panels.len() > 1 { 190.0 } else { 290.0 * (breadth / WIDE).sqrt() };
    for (row, extents) in panels.chunks(abreast).zip(extents.chunks(abreast)) {
        let titles: Vec<_> = row.iter().map(|panel| PANEL.wrap(&panel.title, width, 2)).collect();
        let (top, lines) = (y + 10.0, titles.iter().map(Vec::len).max().unwrap_or(0));
        for (i, (panel, title)) in row.iter().zip(titles).enumerate() {
            let left = MARGIN + (width + GUTTER) * i as f64;
            canvas.lines(title, (left, top), PANEL, HPos::Left);
            let area = Area { left, top: top + (PANEL.leading() + 3.0) * lines as f64, width, height };
            y = y.max(panel.plot.draw(&mut canvas, area, extents[i]) + 4.0);
        }
    }
    canvas.finish((y + MARGIN / 2.0).ceil())
}

/// What each panel's scale must span: its own values, and those of the panels that share it.
fn extents(panels: &[Panel]) -> Vec<Extent> {
    let values: Vec<Vec<f64>> = panels.iter().map(|panel| panel.plot.values()).collect();
    let shared = |panel: &Panel| {
        let alike = panels.iter().zip(&values).filter(|(other, _)| other.plot.shares_scale(&panel.plot));
        Extent::of(alike.flat_map(|(_, values)| values).copied())
    };
    panels.iter().map(shared).collect()
}

impl Plot {
    /// Draws from the top of the area, whose height is only a suggestion. Returns where the plot ends.
    fn draw(&self, canvas: &mut Canvas, area: Area, extent: Extent) -> f64 {
        let mark = self.mark();
        match self {
            Self::Bars { axis, bars, .. } => bars::draw(canvas, area, extent, axis, bars, mark),
            Self::Columns { x, y, series } => columns::draw(canvas, area, extent, x, y, series),
            Self::Curves { x, y, series, .. } => curves::draw(canvas, area, extent, (x, y), series, mark),
            Self::Heat { x, y, scale, cells, .. } => {
                heat::draw(canvas, area, &Shading::new(scale, extent, mark), x, y, cells)
            }
            Self::Fit { x, y, points } => fit::draw(canvas, area, extent, x, y, points),
            Self::Flow { stages, success } => flow::draw(canvas, area, stages, *success),
            Self::Map(plot) => map::draw(canvas, area, extent, plot),
        }
    }

    fn values(&self) -> Vec<f64> {
        let mut values = match self {
            Self::Bars { bars, .. } => bars::values(bars),
            Self::Columns { x, series, .. } => columns::values(x, series),
            Self::Curves { series, .. } => curves::values(series),
            Self::Heat { cells, .. } => cells.iter().flatten().map(|cell| cell.value).collect(),
            Self::Fit { points, .. } => fit::values(points),
            Self::Flow { .. } => vec![0.0, 1.0],
            Self::Map(plot) => plot.heat.iter().flat_map(|heat| heat.values.clone()).collect(),
        };
        values.extend(self.mark().map(|mark| mark.at));
        values
    }

    pub(super) fn mark(&self) -> Option<&Mark> {
        match self {
            Self::Bars { mark, .. } | Self::Curves { mark, .. } | Self::Heat { mark, .. } => {
                mark.as_ref().filter(|mark| mark.at.is_finite())
            }
            Self::Columns { .. } | Self::Fit { .. } | Self::Map(_) | Self::Flow { .. } => None,
        }
    }

    fn axis(&self) -> Option<&Axis> {
        match self {
            Self::Bars { axis, .. } | Self::Heat { scale: axis, .. } => Some(axis),
            Self::Columns { y, .. } | Self::Curves { y, .. } => Some(y),
            Self::Map(plot) => plot.heat.as_ref().map(|heat| &heat.axis),
            Self::Fit { .. } | Self::Flow { .. } => None,
        }
    }

    /// Plots of one kind share a scale where they measure the same thing.
    fn shares_scale(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) && self.axis() == other.axis()
    }

    /// Whether half the chart's width is enough.
    fn is_narrow(&self) -> bool {
        match self {
            Self::Bars { .. } | Self::Flow { .. } => false,
            Self::Map(plot) => plot.map.grid().width() <= 18,
            Self::Heat { x, .. } => x.names.len() <= 8 || x.names.len() > 20,
            Self::Columns { .. } | Self::Curves { .. } | Self::Fit { .. } => true,
        }
    }
}
