//! A score for each of a move's options, made by adding numbers to sets of squares.

use super::area::Area;
use super::bits::{Patch, SIDE};
use super::grid::Square;
use super::planes::Planes;
use super::tables::{Map, Zone};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16};
use smallvec::SmallVec;

/// The scores of the options in one area.
pub struct Scores<'a> {
    map: &'a Map,
    area: Area,
    from: Square,
    speed: i32,
    /// What all of them get, and what only some do.
    common: i32,
    terms: SmallVec<[([u16; SIDE], i32); 48]>,
}

impl<'a> Scores<'a> {
    pub(super) fn new(map: &'a Map, area: Area, from: Square, speed: i32) -> Self {
        Self { map, area, from, speed, common: 0, terms: SmallVec::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, squares: Patch, number: i32) {
        let squares = squares & self.area.squares;
        if (squares ^ self.area.squares).is_empty() {
            self.common = self.common.wrapping_add(number);
        } else if !squares.is_empty() && number != 0 {
            self.terms.push((squares.rows(), number));
        }
    }

    pub fn square(&self, square: Square) -> Patch {
        self.area.window.patch([square])
    }

    /// Whether some option may be at most `gap` from a square.
    #[inline(always)]
    pub fn is_near(&self, square: Square, gap: i32) -> bool {
        square.distance(self.from) - 1 - self.speed <= gap
    }

    /// The options that are at most `gap` from a square, in its sight or not.
    #[inline(always)]
    pub fn near(&self, square: Square, gap: i32) -> Patch {
        if !self.is_near(square, gap) {
            Patch::EMPTY
        } else if square.distance(self.from) - 1 + self.speed <= gap {
            self.area.squares
        } else {
            self.area.window.near(square, gap) & self.area.squares
        }
    }

    /// The options that are in sight of an enemy, by their cover against it: none, light and heavy.
    #[inline(always)]
    pub fn seen_by(&self, enemy: Square) -> [Patch; 3] {
        let (Area { window, squares }, mut spare) = (self.area, None);
        let &[ones, twos] = self.map.sight(enemy).exposures(window, squares, &mut spare);
        [ones & twos, !ones & twos, ones & !twos]
    }

    /// Adds a number for each step of the walk to a square, if there is a way.
    pub fn add_for_steps_to(&mut self, square: Square, number: i32) {
        if self.map.connects(self.from, square) {
            self.map.with_walks_from(square, |walks| self.add_for_steps(walks, number));
        }
    }

    pub fn add_for_steps_to_zone(&mut self, zone: &Zone, number: i32) {
        if zone.squares.iter().any(|&square| self.map.connects(self.from, square)) {
            self.add_for_steps(self.map.walks_to(zone), number);
        }
    }

    fn add_for_steps(&mut self, walks: &Planes, number: i32) {
        for digit in 0..walks.digits() {
            self.add(walks.patch(digit, self.area.window), number << digit);
        }
    }

    /// The highest score, and the squares that have it.
    pub(super) fn best(&self) -> (i32, Patch) {
        let (options, mut best, mut rows) = (self.area.squares.rows(), i32::MIN, [0; SIDE]);
        dispatch!(crate::simd::level(), simd => {
            let columns = i32x16::simd_from(simd, std::array::from_fn::<i32, SIDE, _>(|column| 1 << column));
            let splat = |number: i32| i32x16::splat(simd, number);
            let has = |row: u16| (splat(row.into()) & columns).simd_eq(columns);
            let mut sums = [splat(i32::MIN); SIDE];
            let filled = (0..SIDE).filter(|&y| options[y] != 0);
            let mut most = splat(i32::MIN);
            for y in filled.clone() {
                let mut sum = splat(self.common);
                for (rows, number) in &self.terms {
                    sum += has(rows[y]).select(splat(*number), splat(0));
                }
                sums[y] = has(options[y]).select(sum, splat(i32::MIN));
                most = most.max(sums[y]);
            }
            best = (*most).into_iter().fold(i32::MIN, i32::max);
            for y in filled {
                rows[y] = sums[y].simd_eq(splat(best)).to_bitmask() as u16 & options[y];
            }
        });
        (best, Patch::of_rows(rows))
    }
}
