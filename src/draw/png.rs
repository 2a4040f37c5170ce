//! Shapes to a PNG with smooth edges, at 300 dots an inch for a book's column.

use std::convert::Infallible;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontStyle,
};
use zeno::{Command, Fill, Mask, PathBuilder, Scratch, Stroke, Style, Transform, Vector};

use super::{Drawn, baseline, degrees, glyphs};

/// A taller picture is scaled down, which bounds the memory that it takes.
const TALLEST: u32 = 16_000;
const DOTS_PER_METRE: u32 = 11_811;

pub struct PngBackend {
    size: (u32, u32),
    scale: f32,
    /// The width after scaling.
    width: usize,
    /// Red, green and blue, row by row.
    dots: Vec<[u8; 3]>,
    scratch: Scratch,
}

impl PngBackend {
    /// It starts white.
    pub fn new(size: (u32, u32)) -> Self {
        let scale = (TALLEST as f32 / size.1 as f32).min(1.0);
        let [width, height] = [size.0, size.1].map(|length| ((length as f32 * scale) as usize).max(1));
        Self { size, scale, width, dots: vec![[u8::MAX; 3]; width * height], scratch: Scratch::new() }
    }

    pub fn finish(self) -> Vec<u8> {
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

    fn shape(&mut self, path: &[Command], style: &impl BackendStyle, fill: bool) -> Drawn {
        let stroke = Stroke::new(style.stroke_width() as f32);
        let how = if fill { Fill::NonZero.into() } else { stroke.into() };
        self.paint(path, how, Transform::IDENTITY, style.color())
    }

    /// Mixes the colour into each dot, by how much of the dot the path covers.
    fn paint(&mut self, path: &[Command], style: Style, transform: Transform, colour: BackendColor) -> Drawn {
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
        Ok(())
    }
}

impl DrawingBackend for PngBackend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let BackendColor { rgb, alpha } = style.color();
        if !fill || alpha < 1.0 || self.scale < 1.0 {
            return self.shape(&closed([a, (b.0, a.1), b, (a.0, b.1)]), style, fill);
        }
        // Bars and cells are most of a chart's area, and cover whole dots.
        self.cover(a, b, rgb);
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.shape(&open(path), style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.shape(&closed(path), style, true)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        at: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let mut path = Vec::new();
        path.add_circle(vector(at), radius as f32);
        self.shape(&path, style, fill)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (path, width) = glyphs::outline(text, matches!(style.style(), FontStyle::Bold));
        let left = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        // Not by `then_rotate`, which turns a translation the wrong way.
        let (size, (sin, cos)) = (style.size() as f32, degrees(style.transform()).to_radians().sin_cos());
        let (along, down) = (Vector::new(cos, sin), Vector::new(-sin, cos));
        let start = vector(at) + along * (left * size) + down * baseline(style) as f32;
        let [along, down] = [along * size, down * size];
        let transform = Transform::new(along.x, along.y, down.x, down.y, start.x, start.y);
        self.paint(&path, Fill::NonZero.into(), transform, style.color())
    }
}

fn vector((x, y): BackendCoord) -> Vector {
    Vector::new(x as f32, y as f32)
}

fn open(points: impl IntoIterator<Item = BackendCoord>) -> Vec<Command> {
    let mut points = points.into_iter().map(vector);
    points.next().map(Command::MoveTo).into_iter().chain(points.map(Command::LineTo)).collect()
}

fn closed(points: impl IntoIterator<Item = BackendCoord>) -> Vec<Command> {
    let mut path = open(points);
    path.push(Command::Close);
    path
}
