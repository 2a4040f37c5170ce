//! Observed values against predicted ones, on logarithmic axes.

use super::canvas::{Area, Canvas, Point};
use super::ruler::{Extent, Ruler};
use super::theme::NAME;
use super::{ThemeColour, axes};
use crate::number::brief;

/// The logarithms of both coordinates.
pub fn values(points: &[(f64, f64, String)]) -> Vec<f64> {
    points.iter().flat_map(|(x, y, _)| [x.log10(), y.log10()]).collect()
}

pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    extent: Extent,
    x: &str,
    y: &str,
    points: &[(f64, f64, String)],
) -> f64 {
    let ruler = ruler(extent);
    let plot = axes::inside(canvas, Area { height: 1.4 * area.height, ..area }, &ruler, y);
    let frame = axes::frame(canvas, plot, &ruler, &ruler);
    canvas.dashes((plot.left, plot.bottom()), (plot.right(), plot.top));

    let placed: Vec<(Point, &String)> = points
        .iter()
        .filter(|(x, y, _)| x.log10().is_finite() && y.log10().is_finite())
        .map(|(x, y, label)| (axes::place(&frame, x.log10(), y.log10()), label))
        .collect();
    // The left, right and middle height of all that a label must keep clear of.
    let mut taken: Vec<_> = placed.iter().map(|&((x, y), _)| (x - 3.0, x + 3.0, y)).collect();
    for &(at, _) in &placed {
        canvas.marker(at, ThemeColour::Nth(0));
    }
    for &((x, y), label) in placed.iter().filter(|(_, label)| !label.is_empty()) {
        let label = NAME.clip(label, plot.width / 3.0);
        let width = NAME.width(&label);
        let clear = |&(left, y): &Point| {
            let apart = |&(l, r, m): &(f64, f64, f64)| r < left || l > left + width || (m - y).abs() >= 12.0;
            left >= plot.left && left + width <= plot.right() && taken.iter().all(apart)
        };
        // The side away from the diagonal is the emptier one.
        let mut sides = [x + 8.0, x - 8.0 - width];
        if y < plot.y((x - plot.left) / plot.width) {
            sides.reverse();
        }
        let mut spots = [y, y - 12.0, y + 12.0].into_iter().flat_map(|y| sides.map(|left| (left, y)));
        if let Some((left, y)) = spots.find(clear) {
            canvas.label(label, (left, y), NAME);
            taken.push((left, left + width, y));
        }
    }
    axes::name_below(canvas, plot, plot.bottom() + 20.0, x)
}

/// A ruler over logarithms, with as many round values to the decade as there is room for.
fn ruler(Extent { low, high }: Extent) -> Ruler {
    let margin = (0.05 * (high - low)).max(0.1);
    let extent = Extent { low: low - margin, high: high + margin };
    let multiples: &[f64] = match extent.high - extent.low {
        ..1.0 => &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0],
        ..3.5 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let decades = (extent.low.floor() as i32..=extent.high as i32).step_by(1 + (high - low) as usize / 10);
    let ticks = decades
        .flat_map(|power| multiples.iter().map(move |multiple| multiple * 10f64.powi(power)))
        .filter(|value| (extent.low..=extent.high).contains(&value.log10()))
        .map(|value| (value.log10(), brief(value)));
    Ruler { extent, ticks: ticks.collect() }
}
