//! A battle's map: its terrain and zones, with heat or units over them.

use super::canvas::{Area, Canvas, Point};
use super::font::Font;
use super::ruler::Extent;
use super::theme::{self, Colour, GROUND, GROUND_LINES, TICK};
use super::{MapPlot, Symbol, ThemeColour, axes, symbols};
use model::SideId;
use model::map::{Grid, Square, Zone};
use plotters::style::text_anchor::HPos;

/// In pixels: the largest square, and the room for the numbers of the rows and the columns.
const LARGEST: f64 = 32.0;
const GUTTER: f64 = 26.0;

/// The steps of a heat scale. Units keep to a few squares, so each step is about three times the last.
pub struct HeatScale([f64; 6]);

impl HeatScale {
    pub fn new(extent: Extent) -> Self {
        let edge = |step: i32| 10f64.powi(step.div_euclid(2)) * if step % 2 == 0 { 1.0 } else { 3.0 };
        let top = (-30..30).rev().find(|&step| edge(step) <= extent.high).unwrap_or(0);
        Self([5, 4, 3, 2, 1, 0].map(|below| edge(top - below)))
    }

    fn colour(&self, side: SideId, value: f64) -> Option<Colour> {
        let step = self.0.iter().rposition(|&edge| edge <= value)?;
        Some(theme::shade(theme::SIDE_HEAT[side], step as f64 / 5.0))
    }

    /// Draws the steps of both sides under the scale's name, and returns where they end.
    pub fn key(&self, canvas: &mut Canvas, area: Area, label: &str) -> f64 {
        let top = axes::name_above(canvas, area, label).top - 4.0;
        for (step, &edge) in self.0.iter().enumerate() {
            let left = area.left + 60.0 * step as f64;
            for (side, top) in SideId::each([top, top + 9.0]) {
                canvas.rect((left, top), (left + 59.0, top + 8.0), self.colour(side, edge).unwrap_or(GROUND));
            }
            let digits = (-edge.log10().floor()).max(0.0) as usize;
            canvas.text(format!("≥ {edge:.digits$}"), (left + 30.0, top + 27.0), TICK, HPos::Center);
        }
        top + 35.0
    }
}

/// Where the squares are on the canvas.
struct Board<'a> {
    grid: &'a Grid,
    left: f64,
    top: f64,
    size: f64,
}

pub fn draw(canvas: &mut Canvas, area: Area, extent: Extent, plot: &MapPlot) -> f64 {
    let grid = plot.map.grid();
    let (across, down) = (grid.width() as f64, grid.height() as f64);
    // Squares of whole dots have no seams between them.
    let size = (((area.width - GUTTER) / across).min(680.0 / down).min(LARGEST) * 2.0).floor() / 2.0;
    let board = Board { grid, left: area.left + GUTTER, top: area.top.round() + 16.0, size };
    let scale = HeatScale::new(extent);
    let colour = |square: Square| {
        let under = match &plot.heat {
            Some(heat) => scale.colour(heat.side, heat.values[grid.number(square)]),
            None => plot
                .zones
                .iter()
                .find(|(name, _)| *name == grid.sign(square))
                .map(|(_, colour)| theme::tint(*colour)),
        };
        under.unwrap_or(theme::terrain(grid.terrain(square)))
    };
    board.fill(canvas, colour);
    board.rule(canvas);
    for square in grid.squares().filter(|_| size >= 6.0) {
        symbols::terrain(canvas, board.centre(square), size, grid.terrain(square));
    }
    for (zone, line) in plot.zones.iter().filter_map(|&(name, line)| Some((plot.map.zone(name)?, line))) {
        board.outline(canvas, zone, line);
        let is_free = |square: &&Square| plot.pieces.iter().all(|(at, ..)| at != *square);
        if let Some(&square) = zone.squares.iter().find(is_free) {
            let font = Font {
                size: (0.65 * size).clamp(10.0, 15.0),
                bold: true,
                colour: theme::legible_on(colour(square)),
            };
            canvas.text(zone.name, board.centre(square), font, HPos::Center);
        }
    }
    for &(from, to, symbol) in &plot.arrows {
        symbols::arrow(canvas, board.centre(from), board.centre(to), size, symbol);
    }
    for (square, symbol, label) in &plot.pieces {
        let centre = board.centre(*square);
        symbols::piece(canvas, centre, size, *symbol);
        if let Symbol::Unit(side) = *symbol {
            let colour = theme::legible_on(ThemeColour::of(side).rgb());
            let font =
                Font { size: (size * 1.1 / (label.len() as f64 + 0.9)).clamp(6.0, 13.0), bold: true, colour };
            canvas.text(label, centre, font, HPos::Center);
        }
    }
    board.top + down * size + 4.0
}

impl Board<'_> {
    fn corner(&self, x: usize, y: usize) -> Point {
        (self.left + self.size * x as f64, self.top + self.size * y as f64)
    }

    fn centre(&self, square: Square) -> Point {
        let (x, y) = self.corner(square.x.into(), square.y.into());
        (x + self.size / 2.0, y + self.size / 2.0)
    }

    /// Neighbours of one colour are one shape, which keeps a large map's file small.
    fn fill(&self, canvas: &mut Canvas, colour: impl Fn(Square) -> Colour) {
        canvas.rect(self.corner(0, 0), self.corner(self.grid.width(), self.grid.height()), GROUND);
        for y in 0..self.grid.height() {
            let row: Vec<_> = (0..self.grid.width()).map(|x| (x, colour(Square::new(x, y)))).collect();
            for run in row.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != GROUND) {
                canvas.rect(self.corner(run[0].0, y), self.corner(run[0].0 + run.len(), y + 1), run[0].1);
            }
        }
    }

    /// The lines between squares where there is room for them, and the numbers that errors and sheets go by.
    fn rule(&self, canvas: &mut Canvas) {
        let (width, height) = (self.grid.width(), self.grid.height());
        let ruled = |count: usize| (0..=count).filter(move |&at| self.size >= 9.0 || at % count == 0);
        ruled(width)
            .for_each(|x| canvas.line([self.corner(x, 0), self.corner(x, height)], 0.5, GROUND_LINES));
        ruled(height)
            .for_each(|y| canvas.line([self.corner(0, y), self.corner(width, y)], 0.5, GROUND_LINES));
        let every =
            [5, 10, 20, 50].into_iter().find(|&every| every as f64 * self.size >= 40.0).unwrap_or(100);
        let numbered = |count: usize| (1..=count).filter(move |at| *at == 1 || at % every == 0);
        for x in numbered(width) {
            canvas.text(
                x.to_string(),
                (self.centre(Square::new(x - 1, 0)).0, self.top - 9.0),
                TICK,
                HPos::Center,
            );
        }
        for y in numbered(height) {
            canvas.text(
                y.to_string(),
                (self.left - 4.0, self.centre(Square::new(0, y - 1)).1),
                TICK,
                HPos::Right,
            );
        }
    }

    fn outline(&self, canvas: &mut Canvas, zone: &Zone, colour: ThemeColour) {
        let is_inside = |x: usize, y: usize| {
            x < self.grid.width() && y < self.grid.height() && self.grid.sign(Square::new(x, y)) == zone.name
        };
        for (x, y) in zone.squares.iter().map(|square| (usize::from(square.x), usize::from(square.y))) {
            for ((beside_x, beside_y), from, to) in [
                ((x.wrapping_sub(1), y), (x, y), (x, y + 1)),
                ((x + 1, y), (x + 1, y), (x + 1, y + 1)),
                ((x, y.wrapping_sub(1)), (x, y), (x + 1, y)),
                ((x, y + 1), (x, y + 1), (x + 1, y + 1)),
            ] {
                if !is_inside(beside_x, beside_y) {
                    canvas.line([self.corner(from.0, from.1), self.corner(to.0, to.1)], 1.5, colour.rgb());
                }
            }
        }
    }
}
