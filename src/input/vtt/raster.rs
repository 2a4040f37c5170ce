//! Lines to squares.

use super::bitmap::Bitmap;
use serde::Deserialize;

/// A line this near to the edge between two squares is on it. It then goes to the one on the right, or below.
pub const SNAP: f64 = 0.03;

/// Lines are followed in steps this long. Successive squares then touch, at a corner at least, and that
/// is enough to stop both steps and sight.
const STEP: f64 = 0.2;

/// Walls are told apart by their direction, in this many parts of half a turn.
const DIRECTIONS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(expecting = "a point with an `x` and a `y`")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub struct Raster {
    width: usize,
    height: usize,
    /// For each square, a bit for each direction in which a wall runs through it.
    walls: Vec<u8>,
    objects: Vec<bool>,
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, walls: vec![0; width * height], objects: vec![false; width * height] }
    }

    pub fn draw_wall(&mut self, line: &[Point]) {
        for &ends in line.array_windows().filter(|[from, to]| from != to) {
            for point in self.follow(ends) {
                let index = self.index(point);
                self.walls[index] |= direction(ends);
            }
        }
    }

    /// Marks the squares that an outline passes through or closes in. `gap` is how far apart the ends of a closed one may be.
    pub fn draw_object(&mut self, outline: &[Point], gap: f64) {
        let (Some(&first), Some(&last)) = (outline.first(), outline.last()) else { return };
        let is_closed = outline.len() > 2 && (first.x - last.x).hypot(first.y - last.y) <= gap;
        let edges =
            Vec::from_iter(outline.array_windows().copied().chain(is_closed.then_some([last, first])));
        let is_on_edge = |point: &Point| [point.x, point.y].iter().any(|at| (at - at.round()).abs() <= SNAP);
        let mut is_filled = false;
        for span in if is_closed { self.inside(&edges) } else { Vec::new() } {
            is_filled |= !span.is_empty();
            self.objects[span].fill(true);
        }
        for &ends in &edges {
            for point in self.follow(ends).filter(|point| !(is_filled && is_on_edge(point))) {
                let index = self.index(point);
                self.objects[index] = true;
            }
        }
    }

    /// The runs of squares whose centres are inside a closed outline, by the even-odd rule.
    fn inside(&self, edges: &[[Point; 2]]) -> Vec<std::ops::Range<usize>> {
        let row_below = |y: f64| ((y + 0.5) as usize).min(self.height);
        let mut crossings = Vec::new();
        for [from, to] in edges {
            for row in row_below(from.y.min(to.y))..row_below(from.y.max(to.y)) {
                let x = from.x + (to.x - from.x) * (row as f64 + 0.5 - from.y) / (to.y - from.y);
                crossings.push(row * self.width + (x.round() as usize).min(self.width));
            }
        }
        crossings.sort_unstable();
        crossings.as_chunks().0.iter().map(|&[from, to]| from..to).collect()
    }

    /// Takes away the wall in which a door or a window stands. A wall that crosses it stays, or it would leak.
    pub fn open(&mut self, ends: [Point; 2]) {
        let along = direction(ends);
        for index in self.squares_of(ends) {
            if self.walls[index] & !(along | along.rotate_left(1) | along.rotate_right(1)) == 0 {
                self.walls[index] = 0;
            }
        }
    }

    /// The squares of a door, less any that it only touches with an end.
    pub fn squares_of(&self, [from, to]: [Point; 2]) -> Vec<usize> {
        let margin = (STEP / (to.x - from.x).hypot(to.y - from.y)).min(0.5);
        let mut squares: Vec<_> = self
            .follow([between(from, to, margin), between(from, to, 1.0 - margin)])
            .map(|point| self.index(point))
            .collect();
        squares.dedup();
        squares
    }

    /// Points along the part of a line that is on the map.
    fn follow(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = Point> + use<> {
        let (mut first, mut last) = (0.0f64, 1.0f64);
        for (start, end, size) in [(from.x, to.x, self.width as f64), (from.y, to.y, self.height as f64)] {
            if start == end {
                last = if (-SNAP..=size + SNAP).contains(&start) { last } else { -1.0 };
            } else {
                let (enters, leaves) =
                    ((-SNAP - start) / (end - start), (size + SNAP - start) / (end - start));
                (first, last) = (first.max(enters.min(leaves)), last.min(enters.max(leaves)));
            }
        }
        let (start, end) = (between(from, to, first), between(from, to, last));
        let length = (end.x - start.x).hypot(end.y - start.y);
        // Rounding can leave a line of absurd length off the map. One that only touches the map's edge is off it too.
        let is_on_map = first <= last && length <= (self.width + self.height + 1) as f64;
        let only_touches = (first > 0.0 || last < 1.0) && length <= 2.0 * SNAP;
        let steps = if is_on_map { (length / STEP) as usize + 1 } else { 0 };
        (0..=steps)
            .filter(move |_| is_on_map && !only_touches)
            .map(move |step| between(start, end, step as f64 / steps as f64))
    }

    fn index(&self, point: Point) -> usize {
        let square = |at: f64, size: usize| ((at + SNAP) as usize).min(size - 1);
        square(point.y, self.height) * self.width + square(point.x, self.width)
    }

    pub fn bitmap(&self) -> Bitmap {
        let blocked = self.walls.iter().zip(&self.objects).map(|(wall, object)| *wall != 0 || *object);
        Bitmap { width: self.width, blocked: blocked.collect() }
    }
}

fn between(from: Point, to: Point, part: f64) -> Point {
    Point { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }
}

/// The bit of a line's direction.
fn direction([from, to]: [Point; 2]) -> u8 {
    let half_turns = (to.y - from.y).atan2(to.x - from.x) / std::f64::consts::PI;
    1 << (((half_turns + 1.0) * f64::from(DIRECTIONS)).round() as u32 % DIRECTIONS)
}
