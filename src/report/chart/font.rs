//! The built-in typeface, and how much room text takes in it.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

use super::theme::Colour;
use crate::report::text::{printable, wrap_by};

/// A browser without DejaVu Sans falls back on Verdana, which is about as wide.
pub const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";

pub fn file(bold: bool) -> &'static [u8] {
    if bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// The regular face and the bold one, measured in ems.
static FACES: LazyLock<[(Charmap, GlyphMetrics); 2]> = LazyLock::new(|| {
    [false, true].map(|bold| {
        let face = FontRef::new(file(bold)).expect("the built-in font is valid");
        (face.charmap(), face.glyph_metrics(Size::new(1.0), LocationRef::default()))
    })
});

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl Font {
    /// The distance from one line to the next.
    pub fn leading(self) -> f64 {
        (1.25 * self.size).round()
    }

    pub fn width(self, text: &str) -> f64 {
        let (glyphs, metrics) = &FACES[usize::from(self.bold)];
        let ems = |c: char| glyphs.map(c).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1.0);
        self.size * text.chars().map(|c| f64::from(ems(c))).sum::<f64>()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// At most `most` lines within `room`, ending in an ellipsis if they cannot hold it all.
    pub fn wrap(self, text: &str, room: f64, most: usize) -> Vec<String> {
        let mut lines = wrap_by(&printable(text), |line| self.width(line) <= room);
        if lines.len() > most {
            let rest = lines.split_off(most - 1).join(" ");
            lines.push(self.clip(&rest, room));
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// One line within `room`. The middle gives way, since long names often differ only at the end.
    pub fn clip(self, text: &str, room: f64) -> String {
        let text = printable(text);
        if self.width(&text) <= room {
            return text;
        }
        let chars: Vec<char> = text.chars().collect();
        let keeping = |n: usize| -> String {
            chars[..n - n / 3].iter().chain(&['…']).chain(&chars[chars.len() - n / 3..]).collect()
        };
        (0..chars.len()).map(keeping).take_while(|short| self.width(short) <= room).last().unwrap_or_default()
    }
}
