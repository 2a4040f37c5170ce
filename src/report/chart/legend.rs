//! One legend for all of a chart's panels.

use super::canvas::{Area, Canvas};
use super::theme::{LABEL, TEXT};
use super::{Panel, Plot, Series, Symbol, ThemeColour, flow, symbols};
use plotters::style::text_anchor::HPos;

const ROW: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Swatch(ThemeColour),
    Curve(ThemeColour),
    Dashes,
    Contour,
    Symbol(Symbol),
}

/// Draws the entries in as many rows as they need, and returns where they end.
pub fn draw(canvas: &mut Canvas, area: Area, panels: &[Panel]) -> f64 {
    let mut seen = Vec::new();
    let (mut x, mut bottom) = (area.right(), area.top);
    for (name, key) in panels.iter().flat_map(|panel| entries(&panel.plot)) {
        if name.is_empty() || seen.contains(&(name, key)) {
            continue;
        }
        seen.push((name, key));
        let name = LABEL.clip(name, area.width - 30.0);
        let sample = if matches!(key, Key::Swatch(_)) { 12.0 } else { 21.0 };
        let width = sample + 6.0 + LABEL.width(&name);
        if x + width > area.right() {
            (x, bottom) = (area.left, bottom + ROW);
        }
        let y = bottom - ROW / 2.0;
        let ends = [(x, y), (x + sample, y)];
        match key {
            Key::Swatch(colour) => canvas.rect((x, y - 6.0), (x + sample, y + 6.0), colour.rgb()),
            Key::Curve(colour) => {
                canvas.line(ends, 2.0, colour.rgb());
                canvas.marker((x + sample / 2.0, y), colour);
            }
            Key::Dashes => canvas.dashes(ends[0], ends[1]),
            Key::Contour => canvas.line(ends, 2.0, TEXT),
            Key::Symbol(symbol) => symbols::sample(canvas, (x, y), symbol),
        }
        canvas.text(name, (x + sample + 6.0, y), LABEL, HPos::Left);
        x += width + 18.0;
    }
    bottom
}

fn entries(plot: &Plot) -> Vec<(&str, Key)> {
    fn keyed(series: &[Series], key: fn(ThemeColour) -> Key) -> Vec<(&str, Key)> {
        series.iter().map(|series| (series.name.as_str(), key(series.colour))).collect()
    }
    let mut entries = match plot {
        Plot::Bars { legend, .. } => {
            legend.iter().map(|(name, colour)| (name.as_str(), Key::Swatch(*colour))).collect()
        }
        Plot::Columns { series, .. } => keyed(series, Key::Swatch),
        Plot::Curves { series, .. } => keyed(series, Key::Curve),
        Plot::Map(plot) => {
            plot.legend.iter().map(|(name, symbol)| (name.as_str(), Key::Symbol(*symbol))).collect()
        }
        Plot::Flow { .. } => flow::LEGEND.map(|(name, colour)| (name, Key::Swatch(colour))).into(),
        Plot::Heat { .. } | Plot::Fit { .. } => Vec::new(),
    };
    let line = if matches!(plot, Plot::Heat { .. }) { Key::Contour } else { Key::Dashes };
    entries.extend(plot.mark().map(|mark| (mark.label.as_str(), line)));
    entries
}
