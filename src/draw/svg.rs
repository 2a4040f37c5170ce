//! Shapes to SVG. Text stays text, so that it can be searched, and changed in a layout program.

use std::convert::Infallible;
use std::fmt::{self, Write};

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontStyle, FontTransform,
};
use quick_xml::escape::partial_escape;

use super::{DOTS_PER_PIXEL, Drawn, baseline, degrees};

pub struct SvgBackend {
    size: (u32, u32),
    svg: String,
}

impl SvgBackend {
    pub fn new(size: (u32, u32)) -> Self {
        let (width, height) = (pixels(size.0), pixels(size.1));
        let root = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
        Self { size, svg: format!("<svg {root} xmlns=\"http://www.w3.org/2000/svg\">\n") }
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>\n"
    }

    fn element(&mut self, element: fmt::Arguments) -> Drawn {
        _ = writeln!(self.svg, "{element}");
        Ok(())
    }
}

impl DrawingBackend for SvgBackend {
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
        let [x, y, width, height] = [a.0, a.1, b.0 - a.0, b.1 - a.1].map(pixels);
        let paint = paint(style, fill);
        self.element(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.element(format_args!(r#"<polyline points="{}" {}/>"#, points(path), paint(style, false)))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.element(format_args!(r#"<polygon points="{}" {}/>"#, points(path), paint(style, true)))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        at: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (x, y, radius, paint) = (pixels(at.0), pixels(at.1), pixels(radius), paint(style, fill));
        self.element(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (x, y) = (pixels(at.0), pixels(at.1));
        let (family, size, baseline) = (style.family(), pixels(style.size()), y + pixels(baseline(style)));
        let font = format!(r#"font-family="{}" font-size="{size}""#, family.as_str());
        let weight = if matches!(style.style(), FontStyle::Bold) { r#" font-weight="bold""# } else { "" };
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => r#" text-anchor="middle""#,
            HPos::Right => r#" text-anchor="end""#,
        };
        let turn = match style.transform() {
            FontTransform::None => String::new(),
            turn => format!(r#" transform="rotate({} {x} {y})""#, degrees(turn)),
        };
        let (paint, text) = (paint(&style.color(), true), partial_escape(text));
        self.element(format_args!(
            r#"<text x="{x}" y="{baseline}" {font}{weight}{anchor}{turn} {paint}>{text}</text>"#
        ))
    }
}

fn pixels(dots: impl Into<f64>) -> f64 {
    dots.into() / DOTS_PER_PIXEL
}

fn points(path: impl IntoIterator<Item = BackendCoord>) -> String {
    path.into_iter().map(|(x, y)| format!("{},{}", pixels(x), pixels(y))).collect::<Vec<_>>().join(" ")
}

/// The attributes that fill a shape, or draw its outline.
fn paint(style: &impl BackendStyle, fill: bool) -> String {
    let BackendColor { rgb: (red, green, blue), alpha } = style.color();
    let part = if fill { "fill" } else { "stroke" };
    let mut paint = format!(r##"{part}="#{red:02X}{green:02X}{blue:02X}""##);
    if !fill {
        paint += &format!(r#" stroke-width="{}" fill="none""#, pixels(style.stroke_width()));
    }
    if alpha < 1.0 {
        paint += &format!(r#" {part}-opacity="{alpha}""#);
    }
    paint
}
