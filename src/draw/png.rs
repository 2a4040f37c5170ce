//! Shapes to a PNG with smooth edges, at 300 dots an inch for a book's column.

use super::{Picture, Shape, Text, glyphs};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{BackendColor, BackendCoord};
use zeno::{Command, Fill, Mask, PathBuilder, Scratch, Stroke, Style, Transform, Vector};

/// A taller picture is scaled down, which bounds the memory that it takes.
const TALLEST: u32 = 16_000;
const DOTS_PER_METRE: u32 = 11_811;

impl Picture {
    pub fn png(&self) -> Vec<u8> {
        let mut raster = Raster::new(self.size);
        self.shapes.iter().for_each(|(shape, colour)| raster.draw(shape, *colour));
        raster.encode()
    }
}

struct Raster {
    scale: f32,
    /// The width after scaling.
    width: usize,
    /// Red, green and blue, row by row.
    dots: Vec<[u8; 3]>,
    scratch: Scratch,
}

impl Raster {
    /// It starts white.
    fn new(size: (u32, u32)) -> Self {
        let scale = (TALLEST as f32 / size.1 as f32).min(1.0);
        let [width, height] = [size.0, size.1].map(|length| ((length as f32 * scale) as usize).max(1));
        Self { scale, width, dots: vec![[u8::MAX; 3]; width * height], scratch: Scratch::new() }
    }

    fn encode(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.width as u32, (self.dots.len() / self.width) as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        // Most rows of a chart repeat the one above.
        encoder.set_filter(png::Filter::Up);
        let density =
            png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
        encoder.set_pixel_dims(Some(density));
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(self.dots.as_flattened()));
        written.expect("the dots fill the picture, and go to memory");
        bytes
    }

    fn cover(&mut self, a: BackendCoord, b: BackendCoord, rgb: (u8, u8, u8)) {
        let [left, right] = [a.0, b.0].map(|x| (x.max(0) as usize).min(self.width));
        let [top, bottom] = [a.1, b.1].map(|y| y.max(0) as usize);
        for row in self.dots.chunks_exact_mut(self.width).take(bottom).skip(top) {
            row[left..right.max(left)].fill(rgb.into());
        }
    }

    fn draw(&mut self, shape: &Shape, colour: BackendColor) {
        let mut style = Fill::NonZero.into();
        let mut transform = Transform::IDENTITY;
        let mut path = Vec::new();
        match *shape {
            // Bars and cells are most of a chart's area, and cover whole dots.
            Shape::Rect(a, b) if colour.alpha == 1.0 && self.scale == 1.0 => {
                return self.cover(a, b, colour.rgb);
            }
            Shape::Rect(a, b) => path = through(&[a, (b.0, a.1), b, (a.0, b.1), a]),
            Shape::Circle(at, radius) => _ = path.add_circle(vector(at), radius as f32),
            Shape::Polygon(ref points) => path = through(points),
            Shape::Line(ref points, width) => {
                (path, style) = (through(points), Stroke::new(width as f32).into())
            }
            Shape::Text(ref text) => (path, transform) = set(text),
        }
        self.paint(&path, style, transform, colour);
    }

    /// Mixes the colour into each dot, by how much of the dot the path covers.
    fn paint(&mut self, path: &[Command], style: Style, transform: Transform, colour: BackendColor) {
        let transform = Some(transform.then_scale(self.scale, self.scale));
        let (mask, place) =
            Mask::with_scratch(path, &mut self.scratch).style(style).transform(transform).render();
        let (rgb, alpha) = (<[u8; 3]>::from(colour.rgb), (colour.alpha * 256.0) as u32);
        // A path may reach past the picture's edges.
        let [(left, cut_left), (top, cut_top)] =
            [place.left, place.top].map(|start| (start.max(0) as usize, (-start).max(0) as usize));
        let covers = mask.chunks_exact(place.width.max(1) as usize).skip(cut_top);
        for (row, covers) in self.dots.chunks_exact_mut(self.width).skip(top).zip(covers) {
            let row = row.get_mut(left..).unwrap_or_default();
            for (dot, &cover) in row.iter_mut().zip(covers.get(cut_left..).unwrap_or_default()) {
                match u32::from(cover) * alpha / 256 {
                    0 => {}
                    255 => *dot = rgb,
                    part => {
                        let mix =
                            |old, new| (u32::from(old) * (255 - part) + u32::from(new) * part + 127) / 255;
                        *dot = std::array::from_fn(|i| mix(dot[i], rgb[i]) as u8);
                    }
                }
            }
        }
    }
}

/// A text's outline, and what puts it in its place.
fn set(text: &Text) -> (Vec<Command>, Transform) {
    let (path, width) = glyphs::outline(&text.text, text.is_bold);
    let left = match text.anchor {
        HPos::Left => 0.0,
        HPos::Center => -width / 2.0,
        HPos::Right => -width,
    };
    let [along, down] = if text.is_upright { [(0, -1), (1, 0)] } else { [(1, 0), (0, 1)] }.map(vector);
    let start = vector(text.at) + along * (left * text.size as f32) + down * text.baseline as f32;
    let [along, down] = [along, down].map(|unit| unit * text.size as f32);
    (path, Transform::new(along.x, along.y, down.x, down.y, start.x, start.y))
}

fn vector((x, y): BackendCoord) -> Vector {
    Vector::new(x as f32, y as f32)
}

fn through(points: &[BackendCoord]) -> Vec<Command> {
    let mut points = points.iter().copied().map(vector);
    points.next().map(Command::MoveTo).into_iter().chain(points.map(Command::LineTo)).collect()
}
