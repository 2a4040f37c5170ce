//! Shapes, gathered until the chart's height is known and then written as SVG.

use plotters::prelude::{Color, DrawingBackend, FontDesc, FontStyle, FontTransform, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Ink;
use super::font::{FAMILY, Font};
use super::theme::{Colour, PAPER, TEXT};

/// plotters takes whole coordinates, so it is given this many to the pixel.
pub const FINENESS: f64 = 2.0;
/// plotters divides every font size by this.
const FONT_SHRINK: f64 = 1.24;

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    /// A fraction of the way across.
    pub fn x(self, fraction: f64) -> f64 {
        self.left + self.width * fraction
    }

    /// A fraction of the way up.
    pub fn y(self, fraction: f64) -> f64 {
        self.bottom() - self.height * fraction
    }

    pub fn inset(self, left: f64, top: f64, right: f64) -> Self {
        Self { left: self.left + left, top: self.top + top, width: self.width - left - right, ..self }
    }
}

enum Shape {
    Rect(Point, Point, Colour),
    Line(Vec<Point>, f64, Colour),
    Polygon(Vec<Point>, Colour, f64),
    Dot(Point, f64, Colour),
    Text(String, Point, Font, HPos, FontTransform),
}

#[derive(Default)]
pub struct Canvas(Vec<Shape>);

impl Canvas {
    /// Between any two opposite corners.
    pub fn rect(&mut self, a: Point, b: Point, colour: Colour) {
        self.0.push(Shape::Rect((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)), colour));
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f64, colour: Colour) {
        self.0.push(Shape::Line(points.into(), width, colour));
    }

    pub fn dashes(&mut self, from: Point, to: Point) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = |d: f64| (from.0 + (to.0 - from.0) * d / length, from.1 + (to.1 - from.1) * d / length);
        for start in (0..length as u32).step_by(8).map(f64::from) {
            self.line([along(start), along((start + 5.0).min(length))], 1.0, TEXT);
        }
    }

    /// An interval along either axis, unless it is too short to see.
    pub fn whisker(&mut self, from: Point, to: Point) {
        if (to.0 - from.0).hypot(to.1 - from.1) >= 3.5 {
            let (dx, dy) = if from.0 == to.0 { (3.0, 0.0) } else { (0.0, 3.5) };
            self.line([from, to], 1.0, TEXT);
            for (x, y) in [from, to] {
                self.line([(x - dx, y - dy), (x + dx, y + dy)], 1.0, TEXT);
            }
        }
    }

    pub fn polygon(&mut self, points: Vec<Point>, colour: Colour, opacity: f64) {
        self.0.push(Shape::Polygon(points, colour, opacity));
    }

    /// Each ink has its own shape, for books printed in black and white.
    pub fn marker(&mut self, (x, y): Point, ink: Ink) {
        let corners: &[Point] = match ink {
            Ink::Nth(n) if n % 5 == 1 => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
            Ink::Nth(n) if n % 5 == 2 => &[(0.0, -5.0), (4.5, 3.0), (-4.5, 3.0)],
            Ink::Nth(n) if n % 5 == 3 => &[(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)],
            Ink::Nth(n) if n % 5 == 4 => &[(0.0, 5.0), (4.5, -3.0), (-4.5, -3.0)],
            _ => return self.0.push(Shape::Dot((x, y), 3.5, ink.colour())),
        };
        self.polygon(corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect(), ink.colour(), 1.0);
    }

    /// One line of printable text, centred on the point's height.
    pub fn text(&mut self, text: impl Into<String>, (x, y): Point, font: Font, anchor: HPos) {
        // plotters centres small letters, and this centres figures and capitals.
        self.0.push(Shape::Text(text.into(), (x, y + 0.1 * font.size), font, anchor, FontTransform::None));
    }

    /// Text that starts at the point, on a patch of paper so that no line strikes it through.
    pub fn label(&mut self, text: String, (x, y): Point, font: Font) {
        let half = font.leading() / 2.0 - 1.0;
        self.rect((x - 1.0, y - half), (x + font.width(&text) + 1.0, y + half), PAPER);
        self.text(text, (x, y), font, HPos::Left);
    }

    /// Text that reads upwards and ends at the point.
    pub fn upright_text(&mut self, text: String, at: Point, font: Font) {
        self.0.push(Shape::Text(text, at, font, HPos::Right, FontTransform::Rotate270));
    }

    /// Lines that hang from the point. Returns where they end.
    pub fn lines(&mut self, lines: Vec<String>, (x, mut y): Point, font: Font, anchor: HPos) -> f64 {
        for line in lines {
            self.text(line, (x, y + font.leading() / 2.0), font, anchor);
            y += font.leading();
        }
        y
    }

    pub fn svg(self, width: f64, height: f64) -> String {
        let (right, bottom) = fine((width, height));
        let mut svg = String::new();
        let mut backend = SVGBackend::with_string(&mut svg, (right as u32, bottom as u32));
        for shape in [Shape::Rect((0.0, 0.0), (width, height), PAPER)].into_iter().chain(self.0) {
            shape.draw(&mut backend);
        }
        drop(backend);
        // The picture's size is in pixels, and only its view box in the finer units.
        let size = format!(r#"width="{width}" height="{height}""#);
        svg.replacen(&format!(r#"width="{right}" height="{bottom}""#), &size, 1)
            .replace(r#" opacity="1" "#, " ")
            // It looks the same, but needs no layer of its own, which costs resvg some 10 ms a band.
            .replace("<polygon opacity=", "<polygon fill-opacity=")
    }
}

impl Shape {
    fn draw(self, backend: &mut SVGBackend) {
        let length = |pixels: f64| (pixels * FINENESS).round() as u32;
        let drawn = match self {
            Self::Rect(a, b, colour) => backend.draw_rect(fine(a), fine(b), &colour, true),
            Self::Line(points, width, colour) => {
                backend.draw_path(points.into_iter().map(fine), &colour.stroke_width(length(width)))
            }
            Self::Polygon(points, colour, opacity) => {
                backend.fill_polygon(points.into_iter().map(fine), &colour.mix(opacity))
            }
            Self::Dot(at, radius, colour) => backend.draw_circle(fine(at), length(radius), &colour, true),
            Self::Text(text, at, font, anchor, turn) => {
                let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                let face = FontDesc::new(FAMILY.into(), font.size * FINENESS * FONT_SHRINK, weight);
                let style = face.transform(turn).color(&font.colour).pos(Pos::new(anchor, VPos::Center));
                backend.draw_text(&text, &style, fine(at))
            }
        };
        drawn.expect("writing to a string cannot fail");
    }
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINENESS).round() as i32, (y * FINENESS).round() as i32)
}
