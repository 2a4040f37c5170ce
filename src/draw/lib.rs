//! The two plotters backends that a picture is drawn on. Both take the same shapes, so both look the same.

mod glyphs;
mod png;
mod svg;

pub use self::png::PngBackend;
pub use glyphs::face;
pub use svg::SvgBackend;

use std::convert::Infallible;

use plotters_backend::text_anchor::VPos;
use plotters_backend::{BackendTextStyle, DrawingErrorKind, FontTransform};

/// plotters takes whole coordinates, so it is given this many to a pixel of the SVG. Each is a dot of the PNG.
pub const DOTS_PER_PIXEL: f64 = 2.0;

/// Drawing in memory cannot fail.
type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// How far the baseline lies below a text's anchor. What is centred is the figures and capitals.
fn baseline(style: &impl BackendTextStyle) -> f64 {
    const CAPITAL_HEIGHT: f64 = 0.73;
    match style.anchor().v_pos {
        VPos::Top => CAPITAL_HEIGHT * style.size(),
        VPos::Center => (CAPITAL_HEIGHT * style.size() / 2.0).round(),
        VPos::Bottom => 0.0,
    }
}

/// Clockwise.
fn degrees(turn: FontTransform) -> f32 {
    match turn {
        FontTransform::None => 0.0,
        FontTransform::Rotate90 => 90.0,
        FontTransform::Rotate180 => 180.0,
        FontTransform::Rotate270 => 270.0,
    }
}
