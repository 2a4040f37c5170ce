//! Keeps the ways of a file open in its grid, by holding the grid against a finer drawing.

use super::bitmap::Bitmap;
use std::collections::BTreeMap;

/// Where a unit could walk in the file, at several pixels to a square.
pub struct Drawing {
    pub pixels: Bitmap,
    pub per_square: usize,
}

impl Drawing {
    /// Clears each square that closes a gap in a wall, where the drawing has a way straight through it.
    pub fn open_gaps(&self, grid: &mut Bitmap) {
        let walls = grid.clone();
        let is_free = |square: Option<usize>| square.is_some_and(|square| !walls.blocked[square]);
        for square in (0..walls.blocked.len()).filter(|square| walls.blocked[*square]) {
            let (x, y) = (square % walls.width, square / walls.width);
            grid.blocked[square] = !match walls.neighbours(square).map(is_free) {
                [true, true, false, false] => self.joins([x - 1, y], [x + 1, y]),
                [false, false, true, true] => self.joins([x, y - 1], [x, y + 1]),
                _ => false,
            };
        }
    }

    /// Whether a way leads between the far edges of two squares of a row or a column, within that.
    fn joins(&self, [left, top]: [usize; 2], [right, bottom]: [usize; 2]) -> bool {
        let span = |first: usize, last: usize| first * self.per_square..(last + 1) * self.per_square;
        let strip = self.pixels.cropped(span(left, right), span(top, bottom));
        let (regions, is_row) = (strip.regions(), top == bottom);
        let edge = |side: usize| {
            let is_on = |pixel: &usize| strip.neighbours(*pixel)[side + if is_row { 0 } else { 2 }].is_none();
            Vec::from_iter((0..regions.len()).filter(is_on).filter_map(|pixel| regions[pixel]))
        };
        let far = edge(1);
        edge(0).iter().any(|region| far.contains(region))
    }

    /// A square of a part of the grid that is cut off from a part that the drawing joins it to.
    /// A nook of fewer than `least` squares does not count.
    pub fn cut_off(&self, grid: &Bitmap, least: usize) -> Option<usize> {
        let (drawn, mut sizes) = (self.pixels.regions(), BTreeMap::new());
        for (square, region) in grid.regions().into_iter().enumerate() {
            let [x, y] = [square % grid.width, square / grid.width]
                .map(|at| at * self.per_square + self.per_square / 2);
            if let (Some(drawn), Some(region)) = (drawn[y * self.pixels.width + x], region) {
                *sizes.entry((drawn, region)).or_insert(0) += 1;
            }
        }
        let parts =
            Vec::from_iter(sizes.into_iter().filter(|(_, size)| *size >= least).map(|(part, _)| part));
        parts.array_windows().find(|[one, other]| one.0 == other.0).map(|[_, other]| other.1)
    }
}

/// Blocks the squares of each window, unless that cuts part of the grid off. Says which it has blocked.
pub fn glaze(grid: &mut Bitmap, windows: &[Vec<usize>]) -> Vec<bool> {
    windows.iter().flatten().for_each(|square| grid.blocked[*square] = true);
    let (regions, mut joined) = (grid.regions(), BTreeMap::new());
    let mut is_glazed = Vec::new();
    for squares in windows {
        let beside = squares.iter().flat_map(|square| grid.neighbours(*square)).filter_map(|it| regions[it?]);
        let root = |region| std::iter::successors(Some(region), |it| joined.get(it).copied()).last();
        let roots = std::collections::BTreeSet::from_iter(beside.filter_map(root));
        is_glazed.push(roots.len() < 2);
        if let Some(&first) = roots.first().filter(|_| roots.len() > 1) {
            joined.extend(roots.into_iter().skip(1).map(|root| (root, first)));
            squares.iter().for_each(|square| grid.blocked[*square] = false);
        }
    }
    is_glazed
}
