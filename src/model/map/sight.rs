//! Sight and cover, in whole numbers.

use super::grid::{Grid, Square, Terrain};
use super::planes::{self, Planes};
use crate::spec::Cover;

/// Follows the line between two squares' centres. This is the rule; [`exposures`] is the quick way to a whole row.
pub fn in_sight(grid: &Grid, from: Square, to: Square) -> bool {
    let (across, down) = from.offset(to);
    let (right, below) = (across.signum() as isize, down.signum() as isize * grid.stride() as isize);
    let is_wall = |index: isize| grid.bordered()[index as usize] == Terrain::Wall;
    let (mut at, end) = (grid.index(from) as isize, grid.index(to) as isize);
    // How much later the line meets the next row than the next column, scaled to a whole number.
    let mut lead = across.abs() - down.abs();
    while at != end {
        if lead == 0 && is_wall(at + right) && is_wall(at + below) {
            return false;
        }
        let (sideways, downward) = (lead >= 0, lead <= 0);
        at += isize::from(sideways) * right + isize::from(downward) * below;
        lead += 2 * (i32::from(downward) * across.abs() - i32::from(sideways) * down.abs());
        if is_wall(at) {
            return false;
        }
    }
    true
}

/// The cover of a unit on `square` against an enemy.
pub fn cover(grid: &Grid, square: Square, enemy: Square) -> Cover {
    let (across, down) = square.offset(enemy);
    let (right, below) = (across.signum() as isize, down.signum() as isize * grid.stride() as isize);
    let (across, down, at) = (across.abs(), down.abs(), grid.index(square));
    let neighbour = |step: isize, is_touched: bool| {
        let cover = grid.bordered()[at.wrapping_add_signed(step)].cover();
        if is_touched && across.max(down) > 1 { cover } else { Cover::None }
    };
    // The line leaves by the side that faces the enemy, and meets the diagonal neighbour from a slope of 1 in 3.
    let diagonal = neighbour(right + below, 3 * across.min(down) >= across.max(down));
    neighbour(right, across >= down).max(neighbour(below, down >= across)).max(diagonal)
}

/// The most that one enemy adds to an exposure.
pub const WITHOUT_COVER: i32 = 3;

/// What an enemy in sight adds to the exposure of a square that has this cover against it.
#[inline]
pub fn exposure(cover: Cover) -> u16 {
    WITHOUT_COVER as u16 - cover as u16
}

/// A slope to the corner of a square. It is never reduced, so equal slopes are equal only for the same corner.
#[derive(Clone, Copy, PartialEq)]
struct Slope {
    rise: i32,
    run: i32,
}

/// What a unit on `enemy` adds to the exposure of each square: 0 for those out of its sight. On a small map,
/// the next two digits are what a unit on that square adds to the exposure of `enemy`, and above those is the gap.
pub fn exposures(grid: &Grid, enemy: Square) -> Planes {
    let mut values = vec![0; grid.bordered().len()];
    let (x, y, stride) = (i32::from(enemy.x), i32::from(enemy.y), grid.stride() as i32);
    let (origin, is_small) = (grid.index(enemy) as i32, planes::is_small(grid));
    let is_wall = |index: i32| grid.bordered()[index as usize] == Terrain::Wall;
    values[origin as usize] = exposure(Cover::None);
    for across in [(1, grid.width() as i32 - 1 - x), (-1, x)] {
        for down in [(stride, grid.height() as i32 - 1 - y), (-stride, y)] {
            light_octant(grid, origin, across, down, &mut values);
            light_octant(grid, origin, down, across, &mut values);
            let mut at = origin;
            for distance in 1..=across.1.min(down.1) {
                if is_wall(at + across.0 + down.0) || is_wall(at + across.0) && is_wall(at + down.0) {
                    break;
                }
                let touched = [0, across.0, down.0].map(|step| grid.bordered()[(at + step) as usize].cover());
                at += across.0 + down.0;
                let cover = touched.into_iter().filter(|_| distance > 1).fold(Cover::None, Cover::max);
                values[at as usize] = exposure(cover);
            }
        }
    }
    for square in grid.squares().take_while(|_| is_small) {
        let value = &mut values[grid.index(square)];
        if *value != 0 {
            *value |= exposure(cover(grid, enemy, square)) << 2 | (enemy.gap(square) as u16) << 4;
        }
    }
    Planes::new(grid, 2, &values)
}

/// Casts shadows outward, a column at a time, over an eighth of the map without its diagonal. Each
/// direction is a step by [`Grid::index`], and how many such steps stay on the map.
fn light_octant(
    grid: &Grid,
    origin: i32,
    (out, columns): (i32, i32),
    (up, rows): (i32, i32),
    values: &mut [u16],
) {
    let terrain = |index: i32| grid.bordered()[index as usize];
    // The ranges of slopes that no wall has covered yet. A line may graze a wall, so they include their ends.
    let (mut beams, mut next) = (vec![(Slope { rise: 0, run: 1 }, Slope { rise: 1, run: 1 })], Vec::new());
    for column in 1..=columns {
        let (near, far) = (2 * column - 1, 2 * column + 1);
        // A beam that is only one corner, from both of its ends, passes between two walls that meet there.
        let mut keep = |low: Slope, high: Slope| {
            if low.rise * high.run <= high.rise * low.run && low != high {
                next.push((low, high));
            }
        };
        for (low, high) in beams.drain(..) {
            let first = (low.rise * near + low.run - 1) / (2 * low.run);
            let last = ((high.rise * far + high.run) / (2 * high.run)).min(column).min(rows);
            let mut rest = low;
            for row in first..=last {
                let at = origin + column * out + row * up;
                if terrain(at) == Terrain::Wall {
                    keep(rest, Slope { rise: 2 * row - 1, run: far });
                    rest = Slope { rise: 2 * row + 1, run: near };
                } else if row < column
                    && row * low.run >= low.rise * column
                    && row * high.run <= high.rise * column
                {
                    let diagonal = if 3 * row >= column { at - out - up } else { at - out };
                    let cover = terrain(at - out).cover().max(terrain(diagonal).cover());
                    values[at as usize] = exposure(if column > 1 { cover } else { Cover::None });
                }
            }
            if first <= rows {
                keep(rest, high);
            }
        }
        std::mem::swap(&mut beams, &mut next);
    }
}
