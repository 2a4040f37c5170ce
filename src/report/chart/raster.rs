//! SVG to PNG, with the built-in font and no other.

use std::error::Error;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::canvas::FINENESS;
use super::font;

/// A taller chart is scaled down, which bounds the memory that it takes.
const TALLEST: f32 = 16_000.0;

/// Draws one of [`Chart::svg`](super::Chart::svg)'s pictures, at 300 dots an inch for a book's column.
pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    draw(svg).and_then(|picture| encode(&picture)).map_err(|error| format!("cannot draw a chart: {error}"))
}

fn draw(svg: &str) -> Result<Pixmap, Box<dyn Error>> {
    let tree =
        Tree::from_str(svg, &Options::default(), &Resolvers { font: &BuiltIn, ..Resolvers::default() })?;
    let scale = (FINENESS as f32).min(TALLEST / tree.size().height());
    let pixels = |length: f32| ((length * scale) as u32).max(1);
    let mut picture =
        Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height())).ok_or("it is too large")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    Ok(picture)
}

fn encode(picture: &Pixmap) -> Result<Vec<u8>, Box<dyn Error>> {
    const DOTS_PER_METRE: u32 = 11_811;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // Most rows of a chart repeat the one above.
    encoder.set_filter(png::Filter::Up);
    let density = png::PixelDimensions { xppu: DOTS_PER_METRE, yppu: DOTS_PER_METRE, unit: png::Unit::Meter };
    encoder.set_pixel_dims(Some(density));
    let mut writer = encoder.write_header()?;
    // A chart is opaque, so its premultiplied pixels are already the plain ones.
    writer.write_image_data(picture.data())?;
    writer.finish()?;
    Ok(bytes)
}

struct BuiltIn;

impl FontResolver for BuiltIn {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() > 500)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, FontKey(bold): FontKey) -> Option<FontData> {
        Some(FontData::new(font::file(bold == 1), 0))
    }
}
