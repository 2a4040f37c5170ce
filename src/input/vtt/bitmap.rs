//! Which cells of a rectangle are blocked, and which of the others are joined.

use std::ops::Range;

#[derive(Clone)]
pub struct Bitmap {
    pub width: usize,
    /// In reading order.
    pub blocked: Vec<bool>,
}

impl Bitmap {
    /// Those left, right, above and below a cell. Joins go by these, since a diagonal step needs two of them.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; 4] {
        let x = index % self.width;
        [
            index.checked_sub(1).filter(|_| x > 0),
            Some(index + 1).filter(|_| x + 1 < self.width),
            index.checked_sub(self.width),
            Some(index + self.width).filter(|below| *below < self.blocked.len()),
        ]
    }

    /// With each blocked cell grown by one in all directions.
    pub fn dilated(&self) -> Self {
        let mut grown = self.clone();
        for index in (0..self.blocked.len()).filter(|index| self.blocked[*index]) {
            self.neighbours(index).into_iter().flatten().for_each(|other| grown.blocked[other] = true);
        }
        grown
    }

    pub fn cropped(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let cells = rows.flat_map(|y| &self.blocked[y * self.width..][columns.clone()]);
        Self { width: columns.len(), blocked: cells.copied().collect() }
    }

    /// For each free cell, the first cell of the region that it is in.
    pub fn regions(&self) -> Vec<Option<usize>> {
        let mut regions = vec![None; self.blocked.len()];
        for first in 0..regions.len() {
            if self.blocked[first] || regions[first].is_some() {
                continue;
            }
            regions[first] = Some(first);
            let mut open = vec![first];
            while let Some(index) = open.pop() {
                for other in self.neighbours(index).into_iter().flatten() {
                    if !self.blocked[other] && regions[other].replace(first).is_none() {
                        open.push(other);
                    }
                }
            }
        }
        regions
    }
}
