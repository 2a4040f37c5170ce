//! What is drawn on a map's squares, and in its legend. `size` is that of a square.

use super::canvas::{Canvas, Point};
use super::theme::{self, ON_LIGHT};
use super::{Symbol, ThemeColour};
use model::SideId;
use model::map::Terrain;

/// A terrain's own sign, which shows through heat, and in black and white.
pub fn terrain(canvas: &mut Canvas, (x, y): Point, size: f64, terrain: Terrain) {
    let mut stroke = |points: &[Point]| {
        let points: Vec<_> =
            points.iter().map(|(across, down)| (x + across * size, y + down * size)).collect();
        canvas.line(points, (size / 11.0).clamp(1.0, 2.0), ON_LIGHT);
    };
    match terrain {
        Terrain::LowWall => stroke(&[(-0.28, 0.0), (0.28, 0.0)]),
        Terrain::Barricade => [-0.13, 0.13].into_iter().for_each(|y| stroke(&[(-0.28, y), (0.28, y)])),
        Terrain::Water => stroke(&[(-0.25, 0.05), (-0.1, -0.06), (0.1, 0.06), (0.25, -0.05)]),
        Terrain::Open | Terrain::Wall => {}
    }
}

/// Side `a` is round and side `b` square, as in the other charts.
pub fn piece(canvas: &mut Canvas, (x, y): Point, size: f64, symbol: Symbol) {
    let half = (0.46 * size).max(4.5);
    match symbol {
        Symbol::Unit(SideId::A) => canvas.circle((x, y), half, ThemeColour::Nth(0).rgb()),
        Symbol::Unit(side) => {
            let half = 0.9 * half;
            canvas.rect((x - half, y - half), (x + half, y + half), ThemeColour::of(side).rgb());
        }
        Symbol::Out(side) => {
            for lean in [-0.65 * half, 0.65 * half] {
                canvas.line([(x - lean, y - lean.abs()), (x + lean, y + lean.abs())], 2.5, theme::dark(side));
            }
        }
        _ => {}
    }
}

/// From the centre of one square to the edge of another.
pub fn arrow(canvas: &mut Canvas, from: Point, to: Point, size: f64, symbol: Symbol) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (across, down) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |along: f64, aside: f64| {
        (from.0 + across * along - down * aside, from.1 + down * along + across * aside)
    };
    let (colour, width, is_dashed) = match symbol {
        Symbol::Move(side) => (ThemeColour::of(side).rgb(), 2.5, false),
        Symbol::Hit(side) => (theme::dark(side), 1.0, false),
        Symbol::Miss(side) => (theme::dark(side), 1.0, true),
        _ => return,
    };
    let (tip, head) = (length - 0.42 * size, 4.0 + 1.5 * width);
    let (dash, period) = if is_dashed { (3.0, 6) } else { (tip, usize::MAX) };
    for start in (0..(tip - head).max(0.0).ceil() as usize).step_by(period).map(|start| start as f64) {
        canvas.line([at(start, 0.0), at((start + dash).min(tip - head), 0.0)], width, colour);
    }
    canvas.polygon(
        vec![at(tip, 0.0), at(tip - head, 0.55 * head), at(tip - head, -0.55 * head)],
        colour,
        1.0,
    );
}

/// A symbol as the legend has it, 21 pixels wide from this point.
pub fn sample(canvas: &mut Canvas, (x, y): Point, symbol: Symbol) {
    let mut square =
        |half: f64, colour| canvas.rect((x + 13.0 - half, y - half), (x + 13.0 + half, y + half), colour);
    match symbol {
        Symbol::Terrain(kind) => {
            square(8.0, theme::GROUND_LINES);
            square(7.5, theme::terrain(kind));
            terrain(canvas, (x + 13.0, y), 15.0, kind);
        }
        Symbol::Zone(colour) => {
            square(8.0, colour.rgb());
            square(6.5, theme::tint(colour));
        }
        Symbol::Unit(_) | Symbol::Out(_) => piece(canvas, (x + 13.0, y), 15.0, symbol),
        Symbol::Move(_) | Symbol::Hit(_) | Symbol::Miss(_) => {
            arrow(canvas, (x, y), (x + 21.0, y), 0.0, symbol)
        }
    }
}
