//! A unit's card of 63 by 88 mm, at six pixels to the millimetre.

use super::canvas::Canvas;
use super::font::Font;
use super::theme::{self, FAINT, GRID, ON_DARK, TEXT};
use crate::{Attack, StatBlock};
use draw::Picture;
use plotters::style::text_anchor::HPos;

const WIDTH: f64 = 378.0;
const HEIGHT: f64 = 528.0;
/// A cut that is off by this much takes no text.
const MARGIN: f64 = 20.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
const BAND: f64 = 80.0;
/// The sizes of its text, from 7.3 points down to 5.7.
const SIZES: [f64; 5] = [15.5, 14.5, 13.5, 12.7, 12.0];
const CONTINUED: &str = "Not all fits here: see the rulebook.";
/// The middles of the columns of attacks.
const COLUMNS: [(&str, f64); 4] = [("Range", 206.0), ("Dice", 256.0), ("DR", 294.0), ("Dmg", 338.0)];

const SMALL: Font = Font { size: 12.0, bold: false, colour: FAINT };

impl StatBlock {
    pub fn card_svg(&self) -> String {
        draw(self).0.svg()
    }

    pub fn card_png(&self) -> Vec<u8> {
        draw(self).0.png()
    }

    pub fn fits_card(&self) -> bool {
        draw(self).1
    }
}

/// In the largest type that fits. Says whether any does.
fn draw(unit: &StatBlock) -> (Picture, bool) {
    let attempt = |size: f64, bottom: f64| {
        let mut pen = Pen {
            canvas: Canvas::new(WIDTH),
            y: 0.0,
            bottom,
            font: Font { size, ..theme::LABEL },
            fits: true,
        };
        pen.header(unit);
        pen.numbers(unit);
        pen.attacks(&unit.attacks);
        unit.entries.iter().for_each(|(term, text)| pen.entry(term, text, pen.font));
        unit.description.iter().for_each(|text| pen.entry("", text, Font { colour: FAINT, ..pen.font }));
        pen
    };
    let bottom = HEIGHT - MARGIN + 2.0;
    let pen = SIZES.into_iter().map(|size| attempt(size, bottom)).find(|pen| pen.fits).unwrap_or_else(|| {
        let mut pen = attempt(SIZES[SIZES.len() - 1], bottom - SMALL.leading());
        let font = Font { bold: true, colour: TEXT, ..SMALL };
        pen.canvas.text(CONTINUED, (WIDTH / 2.0, bottom - 6.0), font, HPos::Center);
        pen
    });
    (pen.canvas.finish(HEIGHT), pen.fits)
}

/// Writes from the top down, and stops at the bottom.
struct Pen {
    canvas: Canvas,
    y: f64,
    bottom: f64,
    font: Font,
    fits: bool,
}

impl Pen {
    /// The middle of the next line, if there is room for it.
    fn line(&mut self, height: f64) -> Option<f64> {
        self.y += height;
        self.fits &= self.y <= self.bottom;
        (self.y <= self.bottom).then_some(self.y - height / 2.0)
    }

    fn header(&mut self, unit: &StatBlock) {
        self.canvas.rect((0.0, 0.0), (WIDTH, BAND), unit.colour.dark());
        let room = ROOM - if unit.cost.is_some() { 66.0 } else { 0.0 };
        let ways = [(26.0, 1), (23.0, 1), (20.0, 1), (17.0, 2), (14.0, 2), (12.0, 3)];
        let font = |size| Font { size, bold: true, colour: ON_DARK };
        let fitting =
            ways.into_iter().find(|(size, most)| font(*size).wrap(&unit.name, room, 9).len() <= *most);
        let (size, most) = fitting.unwrap_or(ways[ways.len() - 1]);
        let lines = font(size).wrap(&unit.name, room, most);
        let top = 33.0 - font(size).leading() * lines.len() as f64 / 2.0;
        self.canvas.lines(lines, (MARGIN, top), font(size), HPos::Left);
        let kind = Font { size: 13.0, colour: ON_DARK, ..SMALL };
        let kind = Font { size: (kind.size * room / kind.width(&unit.kind)).clamp(11.0, kind.size), ..kind };
        self.canvas.text(kind.clip(&unit.kind, room), (MARGIN, 65.0), kind, HPos::Left);
        self.fits &= fitting.is_some() && kind.width(&unit.kind) <= room + 0.5;
        if let Some(cost) = &unit.cost {
            let (x, font) = (WIDTH - MARGIN - 28.0, Font { size: 24.0, bold: true, colour: TEXT });
            self.canvas.circle((x, 44.0), 28.0, ON_DARK);
            let size = font.size.min(font.size * 46.0 / font.width(cost));
            self.canvas.text(cost, (x, 38.0), Font { size, ..font }, HPos::Center);
            self.canvas.text("points", (x, 57.0), Font { size: 10.5, ..SMALL }, HPos::Center);
        }
        self.y = BAND + 9.0;
    }

    fn numbers(&mut self, unit: &StatBlock) {
        const ABREAST: usize = 4;
        const GAP: f64 = 4.0;
        let width = (ROOM + GAP) / ABREAST as f64;
        for row in unit.numbers.chunks(ABREAST) {
            for (at, (name, number)) in row.iter().enumerate() {
                let left = MARGIN + width * at as f64;
                let middle = left + (width - GAP) / 2.0;
                self.canvas.rect(
                    (left, self.y),
                    (left + width - GAP, self.y + 42.0),
                    theme::tint(unit.colour),
                );
                let font = Font { size: 20.0, bold: true, colour: TEXT };
                self.canvas.text(number.to_string(), (middle, self.y + 15.0), font, HPos::Center);
                self.canvas.text(
                    *name,
                    (middle, self.y + 33.0),
                    Font { colour: TEXT, ..SMALL },
                    HPos::Center,
                );
            }
            self.y += 42.0 + GAP;
        }
    }

    fn attacks(&mut self, attacks: &[Attack]) {
        if let Some(y) = self.line(20.0) {
            self.canvas.text("Attack", (MARGIN, y), SMALL, HPos::Left);
            COLUMNS.iter().for_each(|(name, x)| self.canvas.text(*name, (*x, y), SMALL, HPos::Center));
        }
        let bold = Font { bold: true, ..self.font };
        for Attack { name, range, dice, dr, damage, note } in attacks {
            self.rule(2.0);
            let range = if *range == 0 { "melee".into() } else { range.to_string() };
            let mut cells = vec![range, dice.to_string(), dr.to_string(), format!("{damage:+}")];
            for line in bold.wrap(name, COLUMNS[0].1 - MARGIN - 28.0, usize::MAX) {
                let Some(y) = self.line(bold.leading()) else { return };
                self.canvas.text(line, (MARGIN, y), bold, HPos::Left);
                for (cell, (_, x)) in cells.drain(..).zip(COLUMNS) {
                    self.canvas.text(cell, (x, y), self.font, HPos::Center);
                }
            }
            self.text("", note, Font { size: (self.font.size - 1.5).max(SMALL.size), ..self.font });
            self.y += 2.0;
        }
        self.rule(0.0);
    }

    fn rule(&mut self, below: f64) {
        if self.y < self.bottom {
            self.canvas.line([(MARGIN, self.y), (WIDTH - MARGIN, self.y)], 1.0, GRID);
        }
        self.y += below;
    }

    fn entry(&mut self, term: &str, text: &str, font: Font) {
        self.y += 0.4 * font.size;
        self.text(&if term.is_empty() { String::new() } else { format!("{term}:") }, text, font);
    }

    /// A term in bold, and text that runs on from it.
    fn text(&mut self, term: &str, text: &str, font: Font) {
        let (bold, mut end) = (Font { bold: true, ..font }, None);
        for line in bold.wrap(term, ROOM, usize::MAX) {
            let Some(y) = self.line(font.leading()) else { return };
            end = Some((MARGIN + bold.width(&line) + font.width(" "), y));
            self.canvas.text(line, (MARGIN, y), bold, HPos::Left);
        }
        let text = crate::printable(text);
        let mut rest = text.as_str();
        if let Some((x, y)) = end {
            let breaks = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
            let cut =
                breaks.take_while(|at| x + font.width(&text[..*at]) <= WIDTH - MARGIN).last().unwrap_or(0);
            self.canvas.text(&text[..cut], (x, y), font, HPos::Left);
            rest = text[cut..].trim_start();
        }
        for line in font.wrap(rest, ROOM, usize::MAX) {
            let Some(y) = self.line(font.leading()) else { return };
            self.canvas.text(line, (MARGIN, y), font, HPos::Left);
        }
    }
}
