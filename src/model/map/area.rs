//! Some of a move's options, as one patch, and what can be asked of all of them at once.

use super::bits::{Patch, Window};
use super::grid::Square;
use super::planes::Planes;
use super::tables::Map;
use super::walk::PATCH_STEPS;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, u64x4};

/// The binary digits of an exposure: enough for ten enemies, and for the largest side.
const FEW_DIGITS: usize = 5;
const MOST_DIGITS: usize = 13;

#[derive(Clone, Copy)]
pub struct Area {
    pub window: Window,
    pub squares: Patch,
}

impl Map {
    /// A square to which a short move toward a target could lead, if nobody were in the way.
    pub fn toward(&self, from: Square, target: Square, speed: i32) -> Square {
        if !self.connects(from, target) {
            return from;
        }
        let window = Window::around(self.grid(), from);
        let area = Area { window, squares: self.rings(from)[(speed as usize).min(PATCH_STEPS)] };
        let (_, nearest) = self.with_walks_from(target, |walks| area.nearest(walks));
        window.squares(nearest).next().unwrap_or(from)
    }
}

impl Area {
    /// Its squares that have this enemy within reach. None of them is more than `speed` from `from`.
    #[inline(always)]
    pub fn reaching(self, map: &Map, (from, speed): (Square, i32), enemy: Square, reach: i32) -> Patch {
        let near = match enemy.distance(from).wrapping_sub(reach).wrapping_sub(1) {
            short if short > speed => return Patch::EMPTY,
            short if short <= speed.wrapping_neg() => self.squares,
            _ => self.window.near(enemy, reach) & self.squares,
        };
        let mut spare = None;
        let [ones, twos] = map.sight(enemy).exposures(self.window, near, &mut spare);
        near & (*ones | *twos)
    }

    /// The least walk, and the squares that have it.
    #[inline(always)]
    pub fn nearest(self, walks: &Planes) -> (i32, Patch) {
        self.squares.least(walks.digits(), |digit| walks.patch(digit, self.window))
    }

    /// Its squares from which the enemy is a right angle or more away from this ally.
    pub fn opposite(self, enemy: Square, ally: Square) -> Patch {
        // The dot product of the two offsets, a row at a time. Within a window it varies by 6,000 at most.
        let ((across, down), (x, y)) = (enemy.offset(ally), enemy.offset(self.window.top_left));
        let first = (x * across + y * down).clamp(-10_000, 10_000) as i16;
        let mut words = [0; 4];
        dispatch!(crate::simd::level(), simd => {
            let columns = i16x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            let mut products = columns * across as i16 + first;
            for row in 0..16 {
                words[row / 4] |= products.simd_le(i16x16::splat(simd, 0)).to_bitmask() << (row % 4 * 16);
                products += down as i16;
            }
        });
        Patch(words) & self.squares
    }

    /// The least exposure, and the squares that have it. With a reach, that is of those that have an enemy within it,
    /// and `i32::MAX` if there are none.
    pub fn least_exposed(self, map: &Map, enemies: &[Square], reach: Option<i32>) -> (i32, Patch) {
        dispatch!(crate::simd::level(), simd => match (3 * enemies.len()) >> FEW_DIGITS {
            0 => self.least_of(simd, self.exposure::<_, FEW_DIGITS>(simd, map, enemies, reach)),
            _ => self.least_of(simd, self.exposure::<_, MOST_DIGITS>(simd, map, enemies, reach)),
        })
    }

    pub fn less_exposed(self, map: &Map, enemies: &[Square], limit: i32) -> Patch {
        dispatch!(crate::simd::level(), simd => match (3 * enemies.len()) >> FEW_DIGITS {
            0 => less(simd, self.exposure::<_, FEW_DIGITS>(simd, map, enemies, None).0, limit),
            _ => less(simd, self.exposure::<_, MOST_DIGITS>(simd, map, enemies, None).0, limit),
        })
    }

    /// Adds up the enemies' rows as an adder circuit would, and gives the sum's binary digits. It also gives the
    /// squares that have one of them within reach, or all without one.
    #[inline(always)]
    fn exposure<S: Simd, const DIGITS: usize>(
        self,
        simd: S,
        map: &Map,
        enemies: &[Square],
        reach: Option<i32>,
    ) -> ([u64x4<S>; DIGITS], u64x4<S>) {
        let mut firing = u64x4::splat(simd, if reach.is_some() { 0 } else { !0 });
        let mut sum = [u64x4::splat(simd, 0); DIGITS];
        for &enemy in enemies {
            let mut spare = None;
            let [ones, twos] = map.sight(enemy).exposures(self.window, self.squares, &mut spare);
            let (ones, twos) = (u64x4::simd_from(simd, ones.0), u64x4::simd_from(simd, twos.0));
            if let Some(reach) = reach {
                let [a, b, c, d] = self.window.edges(enemy, reach).map(|edge| u64x4::simd_from(simd, edge.0));
                firing |= (ones | twos) & (a ^ b) & (c ^ d);
            }
            let (carry, either) = (sum[0] & ones, sum[1] ^ twos);
            let mut carry_up = sum[1] & twos | either & carry;
            (sum[0], sum[1]) = (sum[0] ^ ones, either ^ carry);
            for digit in &mut sum[2..] {
                (*digit, carry_up) = (*digit ^ carry_up, *digit & carry_up);
            }
        }
        (sum, firing)
    }

    /// [`Patch::least`], on vectors, among some of its squares.
    #[inline(always)]
    fn least_of<S: Simd, const DIGITS: usize>(
        self,
        simd: S,
        (digits, among): ([u64x4<S>; DIGITS], u64x4<S>),
    ) -> (i32, Patch) {
        let (mut least, mut squares) = (0, u64x4::simd_from(simd, self.squares.0) & among);
        if squares.simd_eq(u64x4::splat(simd, 0)).all_true() {
            return (i32::MAX, self.squares);
        }
        for digit in 0..DIGITS {
            let ones = digits[DIGITS - 1 - digit];
            let all_have_it = (squares & !ones).simd_eq(u64x4::splat(simd, 0)).all_true();
            least = least << 1 | i32::from(all_have_it);
            squares &= !(ones & u64::from(all_have_it).wrapping_sub(1));
        }
        (least, Patch(*squares))
    }
}

/// From the lowest digit up, a digit that differs from the limit's overrules those before it.
#[inline(always)]
fn less<S: Simd, const DIGITS: usize>(simd: S, digits: [u64x4<S>; DIGITS], limit: i32) -> Patch {
    let mut less = u64x4::splat(simd, 0);
    for (digit, &ones) in digits.iter().enumerate() {
        less = less & !ones | (less | !ones) & (limit as u64 >> digit & 1).wrapping_neg();
    }
    Patch(*less)
}
