//! Shapes in pixels, gathered until the picture's height is known and then drawn on a backend.

use plotters::prelude::{Color, DrawingBackend, FontDesc, FontStyle, FontTransform};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::ThemeColour;
use super::font::{FAMILY, Font};
use super::theme::{BACKGROUND, Colour, TEXT};
use draw::{DOTS_PER_PIXEL, PngBackend, SvgBackend};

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
    Circle(Point, f64, Colour),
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

    pub fn circle(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.0.push(Shape::Circle(centre, radius, colour));
    }

    /// Each colour has its own shape, for books printed in black and white.
    pub fn marker(&mut self, (x, y): Point, colour: ThemeColour) {
        let corners: &[Point] = match colour {
            ThemeColour::Nth(n) if n % 5 == 1 => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
            ThemeColour::Nth(n) if n % 5 == 2 => &[(0.0, -5.0), (4.5, 3.0), (-4.5, 3.0)],
            ThemeColour::Nth(n) if n % 5 == 3 => &[(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)],
            ThemeColour::Nth(n) if n % 5 == 4 => &[(0.0, 5.0), (4.5, -3.0), (-4.5, -3.0)],
            _ => return self.circle((x, y), 3.5, colour.rgb()),
        };
        self.polygon(corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect(), colour.rgb(), 1.0);
    }

    /// One line of printable text, centred on the point's height.
    pub fn text(&mut self, text: impl Into<String>, at: Point, font: Font, anchor: HPos) {
        self.0.push(Shape::Text(text.into(), at, font, anchor, FontTransform::None));
    }

    /// Text that starts at the point, on a patch of background so that no line strikes it through.
    pub fn label(&mut self, text: String, (x, y): Point, font: Font) {
        let half = font.leading() / 2.0 - 1.0;
        self.rect((x - 1.0, y - half), (x + font.width(&text) + 1.0, y + half), BACKGROUND);
        self.text(text, (x, y), font, HPos::Left);
    }

    /// Text that reads upwards and ends at the point.
    pub fn upright_text(&mut self, text: String, at: Point, font: Font) {
        self.0.push(Shape::Text(text, at, font, HPos::Right, FontTransform::Rotate270));
    }

    /// Lines of text, the first with its top at the point. Returns where they end.
    pub fn lines(&mut self, lines: Vec<String>, (x, mut y): Point, font: Font, anchor: HPos) -> f64 {
        for line in lines {
            self.text(line, (x, y + font.leading() / 2.0), font, anchor);
            y += font.leading();
        }
        y
    }

    pub fn finish(self, width: f64, height: f64) -> Picture {
        let mut shapes = self.0;
        shapes.insert(0, Shape::Rect((0.0, 0.0), (width, height), BACKGROUND));
        Picture { size: (length(width), length(height)), shapes }
    }
}

/// A finished canvas.
pub struct Picture {
    size: (u32, u32),
    shapes: Vec<Shape>,
}

impl Picture {
    pub fn svg(&self) -> String {
        self.draw(SvgBackend::new(self.size)).finish()
    }

    pub fn png(&self) -> Vec<u8> {
        self.draw(PngBackend::new(self.size)).finish()
    }

    fn draw<B: DrawingBackend>(&self, mut backend: B) -> B {
        for shape in &self.shapes {
            let drawn = match shape {
                Shape::Rect(a, b, colour) => backend.draw_rect(dots(a), dots(b), colour, true),
                Shape::Line(points, width, colour) => {
                    backend.draw_path(points.iter().map(dots), &colour.stroke_width(length(*width)))
                }
                Shape::Polygon(points, colour, opacity) => {
                    backend.fill_polygon(points.iter().map(dots), &colour.mix(*opacity))
                }
                Shape::Circle(at, radius, colour) => {
                    backend.draw_circle(dots(at), length(*radius), colour, true)
                }
                Shape::Text(text, at, font, anchor, turn) => {
                    let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                    let face = FontDesc::new(FAMILY.into(), font.size * DOTS_PER_PIXEL, weight);
                    let style = face.transform(turn.clone()).color(&font.colour);
                    backend.draw_text(text, &style.pos(Pos::new(*anchor, VPos::Center)), dots(at))
                }
            };
            drawn.expect("drawing in memory cannot fail");
        }
        backend
    }
}

fn dots((x, y): &Point) -> (i32, i32) {
    ((x * DOTS_PER_PIXEL).round() as i32, (y * DOTS_PER_PIXEL).round() as i32)
}

fn length(pixels: f64) -> u32 {
    (pixels * DOTS_PER_PIXEL).round() as u32
}
