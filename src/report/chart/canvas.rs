//! The drawing area of a chart, in pixels.

use super::ThemeColour;
use super::font::Font;
use super::theme::{BACKGROUND, Colour, TEXT};
use draw::{DOTS_PER_PIXEL, Picture};
use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::cell::RefCell;
use std::rc::Rc;

/// No chart is as tall, in dots.
const ENDLESS: u32 = 1 << 24;
pub const IN_MEMORY: &str = "drawing in memory cannot fail";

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

pub struct Canvas {
    picture: Rc<RefCell<Picture>>,
    root: DrawingArea<Picture, Shift>,
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        let picture = Rc::new(RefCell::new(Picture::new((length(width), ENDLESS))));
        Self { root: (&picture).into(), picture }
    }

    pub fn part(&self, area: Area) -> DrawingArea<Picture, Shift> {
        self.root
            .clone()
            .shrink(dots((area.left, area.top)), dots((area.width.max(1.0), area.height.max(1.0))))
    }

    fn draw<E: Drawable<Picture>>(&mut self, element: E)
    where
        for<'a> &'a E: PointCollection<'a, (i32, i32)>,
    {
        self.root.draw(&element).expect(IN_MEMORY);
    }

    /// Between any two opposite corners.
    pub fn rect(&mut self, a: Point, b: Point, colour: Colour) {
        self.draw(Rectangle::new([dots(a), dots(b)], colour.filled()));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, colour: Colour) {
        self.draw(PathElement::new(Vec::from_iter(points.into_iter().map(dots)), stroke(colour, width)));
    }

    pub fn dashes(&mut self, from: Point, to: Point) {
        self.draw(dashes([dots(from), dots(to)]));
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
        self.draw(Polygon::new(Vec::from_iter(points.into_iter().map(dots)), colour.mix(opacity)));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.draw(Circle::new(dots(centre), length(radius), colour.filled()));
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
        self.draw(Text::new(text.into(), dots(at), font.style().pos(Pos::new(anchor, VPos::Center))));
    }

    /// Text that starts at the point, on a patch of background so that no line strikes it through.
    pub fn label(&mut self, text: String, (x, y): Point, font: Font) {
        let half = font.leading() / 2.0 - 1.0;
        self.rect((x - 1.0, y - half), (x + font.width(&text) + 1.0, y + half), BACKGROUND);
        self.text(text, (x, y), font, HPos::Left);
    }

    /// Text that reads upwards and ends at the point.
    pub fn upright_text(&mut self, text: String, at: Point, font: Font) {
        let style = font.style().pos(Pos::new(HPos::Right, VPos::Center));
        self.draw(Text::new(text, dots(at), style.transform(FontTransform::Rotate270)));
    }

    /// Lines of text, the first with its top at the point. Returns where they end.
    pub fn lines(&mut self, lines: Vec<String>, (x, mut y): Point, font: Font, anchor: HPos) -> f64 {
        for line in lines {
            self.text(line, (x, y + font.leading() / 2.0), font, anchor);
            y += font.leading();
        }
        y
    }

    pub fn finish(self, height: f64) -> Picture {
        self.picture.take().cut(length(height))
    }
}

pub fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    colour.stroke_width(length(width))
}

pub fn dashes<C>(ends: [C; 2]) -> DashedPathElement<std::array::IntoIter<C, 2>, u32>
where
    C: Clone,
{
    DashedPathElement::new(ends, length(5.0), length(3.0), stroke(TEXT, 1.0))
}

fn dots((x, y): Point) -> (i32, i32) {
    ((x * DOTS_PER_PIXEL).round() as i32, (y * DOTS_PER_PIXEL).round() as i32)
}

pub fn length(pixels: f64) -> u32 {
    (pixels * DOTS_PER_PIXEL).round() as u32
}
