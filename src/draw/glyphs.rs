//! A line of text as the outlines of its letters, for the PNG. A browser does this itself for the SVG.
//!
//! A full shaping engine would take an eighth of the time to build ifsim. The built-in font needs only
//! kerning, accents, right-to-left runs and the joined forms of Arabic.

use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_bidi::ParagraphBidiInfo;
use zeno::{Command, PathBuilder, Vector};

pub fn face(bold: bool) -> &'static Face<'static> {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|file| Face::parse(file, 0).expect("the built-in font is valid"))
    });
    &FACES[usize::from(bold)]
}

/// The path and its width, in ems. It starts at the origin, on its baseline.
pub fn outline(text: &str, bold: bool) -> (Vec<Command>, f32) {
    let face = face(bold);
    let mut pen = Pen { path: Vec::new(), at: Vector::ZERO, em: face.units_per_em().into() };
    let x_height = top(face, face.glyph_index('x').unwrap_or_default());
    let mut letter = None;
    for c in left_to_right(text) {
        let glyph = face.glyph_index(c).unwrap_or_default();
        let advance = face.glyph_hor_advance(glyph).unwrap_or(0);
        pen.at.y = 0.0;
        match letter {
            // The font draws an accent to fit a small letter, so it is raised over a taller one.
            Some(letter) if advance == 0 && is_accent(c) && top(face, glyph) > x_height => {
                pen.at.y = (top(face, letter) - x_height).max(0.0);
            }
            Some(letter) => pen.at.x += kerning(face, letter, glyph),
            None => {}
        }
        face.outline_glyph(glyph, &mut pen);
        if advance > 0 {
            (pen.at.x, letter) = (pen.at.x + f32::from(advance), Some(glyph));
        }
    }
    (pen.path, pen.at.x / pen.em)
}

/// The characters in the order and the forms in which they are seen.
fn left_to_right(text: &str) -> Vec<char> {
    let bidi = ParagraphBidiInfo::new(text, Some(unicode_bidi::Level::ltr()));
    if !bidi.has_rtl() {
        return text.chars().collect();
    }
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let mut seen = Vec::new();
    for run in runs {
        match levels[run.start].is_rtl() {
            true => seen.extend(ar_reshaper::reshape_line(&text[run]).chars().rev().map(mirrored)),
            false => seen.extend(text[run].chars()),
        }
    }
    seen
}

fn mirrored(c: char) -> char {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    PAIRS.iter().position(|&bracket| bracket == c).map_or(c, |at| PAIRS[at ^ 1])
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

fn top(face: &Face, glyph: GlyphId) -> f32 {
    face.glyph_bounding_box(glyph).map_or(0.0, |bounds| bounds.y_max.into())
}

fn kerning(face: &Face, left: GlyphId, right: GlyphId) -> f32 {
    let mut tables = face.tables().kern.into_iter().flat_map(|kern| kern.subtables);
    tables.find_map(|table| table.glyphs_kerning(left, right)).unwrap_or(0).into()
}

/// Takes outlines in the font's units, in which y points up.
struct Pen {
    path: Vec<Command>,
    at: Vector,
    em: f32,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Vector {
        Vector::new((self.at.x + x) / self.em, -(self.at.y + y) / self.em)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_kerned() {
        for bold in [false, true] {
            let width = |text| outline(text, bold).1;
            assert!(width("AV") < width("A") + width("V") - 0.03);
        }
    }

    #[test]
    fn hebrew_and_arabic_read_from_the_right() {
        let seen = |text| left_to_right(text).into_iter().collect::<String>();
        assert_eq!(seen("a: \u{5d0} (\u{5d1}) \u{5d2} 12"), "a: 12 \u{5d2} (\u{5d1}) \u{5d0}");
        // The final, middle and first forms of one letter.
        assert_eq!(seen("\u{628}\u{628}\u{628}"), "\u{fe90}\u{fe92}\u{fe91}");
    }
}
