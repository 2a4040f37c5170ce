//! Lines to squares.

use model::map::{Square, Terrain};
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

    /// Marks the squares that an outline passes through or closes in.
    pub fn draw_object(&mut self, outline: &[Point]) {
        let points: Vec<_> = outline.array_windows().flat_map(|&ends| self.follow(ends)).collect();
        let is_on_edge = |point: &Point| [point.x, point.y].iter().any(|at| (at - at.round()).abs() <= SNAP);
        let mut marked: Vec<_> =
            points.iter().filter(|point| !is_on_edge(point)).map(|&point| self.index(point)).collect();
        if outline.first() == outline.last() {
            marked.extend((0..self.height).flat_map(|y| self.inside(outline, y)));
        }
        if marked.is_empty() {
            marked.extend(points.iter().map(|&point| self.index(point)));
        }
        marked.into_iter().for_each(|index| self.objects[index] = true);
    }

    /// The squares of a row whose centres are inside a closed outline.
    fn inside(&self, outline: &[Point], row: usize) -> Vec<usize> {
        let y = row as f64 + 0.5;
        let crossing = outline.array_windows().filter(|[from, to]| (from.y < y) != (to.y < y));
        let mut crossings: Vec<_> =
            crossing.map(|[from, to]| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)).collect();
        crossings.sort_by(f64::total_cmp);
        let index = |x: f64| row * self.width + (x.round() as usize).min(self.width);
        crossings.as_chunks().0.iter().flat_map(|&[from, to]| index(from)..index(to)).collect()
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

    /// Where a door or a window is, unless it is outside the map, and whether walls block it.
    pub fn opening(&self, ends: [Point; 2]) -> Option<(Square, bool)> {
        let squares = self.squares_of(ends);
        let is_upright = (ends[1].y - ends[0].y).abs() >= (ends[1].x - ends[0].x).abs();
        let is_passable = |index: &&usize| {
            let (x, y) = (*index % self.width, *index / self.width);
            let beside = if is_upright {
                [(x.wrapping_sub(1), y), (x + 1, y)]
            } else {
                [(x, y.wrapping_sub(1)), (x, y + 1)]
            };
            let is_wall = |&(x, y): &(usize, usize)| {
                x < self.width && y < self.height && self.walls[y * self.width + x] != 0
            };
            !is_wall(&(x, y)) && !beside.iter().any(is_wall)
        };
        let passable = squares.iter().find(is_passable);
        let index = passable.or(squares.first())?;
        Some((Square::new(index % self.width, index / self.width), passable.is_none()))
    }

    /// The squares of a door, less any that it only touches with an end.
    fn squares_of(&self, [from, to]: [Point; 2]) -> Vec<usize> {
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

    pub fn text(&self) -> String {
        let terrain = |index: usize| match (self.walls[index], self.objects[index]) {
            (0, false) => Terrain::Open,
            (0, true) => Terrain::Barricade,
            _ => Terrain::Wall,
        };
        let row = |y: usize| (0..self.width).map(move |x| terrain(y * self.width + x).sign()).chain(['\n']);
        (0..self.height).flat_map(row).collect()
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
