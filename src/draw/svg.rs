//! Shapes to SVG. Text stays text, so that it can be searched, and changed in a layout program.

use super::{DOTS_PER_PIXEL, Picture, Shape, Text};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{BackendColor, BackendCoord};
use quick_xml::escape::partial_escape;

/// A browser without DejaVu Sans falls back on Verdana, which is about as wide.
const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

impl Picture {
    pub fn svg(&self) -> String {
        let [width, height] = [self.size.0, self.size.1].map(pixels);
        let root = format!(
            r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FAMILY}""#
        );
        let shapes =
            String::from_iter(self.shapes.iter().map(|(shape, colour)| element(shape, *colour) + "\n"));
        format!("<svg {root} xmlns=\"http://www.w3.org/2000/svg\">\n{shapes}</svg>\n")
    }
}

fn element(shape: &Shape, BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> String {
    let opacity = if alpha < 1.0 { format!(r#" opacity="{alpha}""#) } else { String::new() };
    let paint = format!(r##""#{red:02X}{green:02X}{blue:02X}"{opacity}"##);
    match shape {
        Shape::Rect(a, b) => {
            let [x, y, width, height] = [a.0, a.1, b.0 - a.0, b.1 - a.1].map(pixels);
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill={paint}/>"#)
        }
        Shape::Circle((x, y), radius) => {
            format!(
                r#"<circle cx="{}" cy="{}" r="{}" fill={paint}/>"#,
                pixels(*x),
                pixels(*y),
                pixels(*radius)
            )
        }
        Shape::Polygon(path) => format!(r#"<polygon points="{}" fill={paint}/>"#, points(path)),
        Shape::Line(path, width) => {
            let width = pixels(*width);
            format!(
                r#"<polyline points="{}" stroke={paint} stroke-width="{width}" fill="none"/>"#,
                points(path)
            )
        }
        Shape::Text(text) => {
            format!("<text {} fill={paint}>{}</text>", setting(text), partial_escape(&text.text))
        }
    }
}

fn setting(text: &Text) -> String {
    let [x, y, size, baseline] = [text.at.0.into(), text.at.1.into(), text.size, text.baseline].map(pixels);
    let weight = if text.is_bold { r#" font-weight="bold""# } else { "" };
    let anchor = match text.anchor {
        HPos::Left => "",
        HPos::Center => r#" text-anchor="middle""#,
        HPos::Right => r#" text-anchor="end""#,
    };
    let turn = if text.is_upright { format!(r#" transform="rotate(270 {x} {y})""#) } else { String::new() };
    format!(r#"x="{x}" y="{}" font-size="{size}"{weight}{anchor}{turn}"#, y + baseline)
}

fn pixels(dots: impl Into<f64>) -> f64 {
    dots.into() / DOTS_PER_PIXEL
}

fn points(path: &[BackendCoord]) -> String {
    Vec::from_iter(path.iter().map(|(x, y)| format!("{},{}", pixels(*x), pixels(*y)))).join(" ")
}
