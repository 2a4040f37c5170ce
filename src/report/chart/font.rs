//! The built-in typeface, and how much room text takes in it.

use crate::text::{printable, wrap_by};
use draw::{DOTS_PER_PIXEL, face};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor, TextStyle};

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: RGBColor,
}

impl Font {
    pub fn style(self) -> TextStyle<'static> {
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::SansSerif, self.size * DOTS_PER_PIXEL, weight).color(&self.colour)
    }

    /// The distance from one line to the next.
    pub fn leading(self) -> f64 {
        (1.25 * self.size).round()
    }

    /// A letter that the font lacks gets a whole em, which is what a browser's Chinese or Japanese takes.
    pub fn width(self, text: &str) -> f64 {
        let face = face(self.bold);
        let em = face.units_per_em();
        let advance = |c| face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph)).unwrap_or(em);
        self.size * text.chars().map(|c| f64::from(advance(c))).sum::<f64>() / f64::from(em)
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

    /// One line within `room`. The middle is cut out, since long names often differ only at the end.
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
