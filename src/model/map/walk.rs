//! Steps, and the fewest of them between squares.

use super::bits::{Patch, SIDE};
use super::grid::{Grid, Square};
use super::planes::Planes;

/// Added to the gap between squares that have no way between them.
pub const NO_WAY: i32 = 10_000;

/// The steps to a square that a search did not get to.
pub const UNREACHED: u16 = u16::MAX;

/// The most steps from the middle of a patch that stay within it.
pub const PATCH_STEPS: usize = SIDE / 2 - 1;

/// The squares of a patch that are within 0, 1, 2... steps.
pub type Rings = [Patch; PATCH_STEPS + 1];

/// Which steps the terrain allows. All goes by [`Grid::index`].
pub struct Steps {
    directions: [isize; 8],
    /// A bit for each direction.
    exits: Vec<u8>,
    /// Squares with a way between them have the same number.
    regions: Vec<u16>,
}

impl Steps {
    pub fn new(grid: &Grid) -> Self {
        let (stride, size) = (grid.stride() as isize, grid.bordered().len());
        let moves = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(x, y)| (x, y * stride));
        let is_open = |at: usize, step: isize| grid.bordered()[at.wrapping_add_signed(step)].can_be_entered();
        let open = (0..size).filter(|&at| is_open(at, 0));
        let mut steps =
            Self { directions: moves.map(|(x, y)| x + y), exits: vec![0; size], regions: Vec::new() };
        for at in open.clone() {
            for (bit, (x, y)) in moves.into_iter().enumerate() {
                steps.exits[at] |= u8::from(is_open(at, x) && is_open(at, y) && is_open(at, x + y)) << bit;
            }
        }
        let (mut regions, mut walks, mut queue) = (vec![0; size], vec![UNREACHED; size], Vec::new());
        for at in open {
            if walks[at] == UNREACHED {
                queue.clear();
                steps.search([at], &mut walks, &mut queue, |_, _| false);
                queue.iter().for_each(|&reached| regions[usize::from(reached)] = at as u16);
            }
        }
        Self { regions, ..steps }
    }

    #[inline]
    pub fn connects(&self, grid: &Grid, one: Square, other: Square) -> bool {
        self.regions[grid.index(one)] == self.regions[grid.index(other)]
    }

    /// A breadth-first search, which fills in those `walks` that are [`UNREACHED`] and lists them in
    /// `queue`. It stops before it goes on from a square and a walk for which `is_done` holds.
    pub fn search(
        &self,
        sources: impl IntoIterator<Item = usize>,
        walks: &mut [u16],
        queue: &mut Vec<u16>,
        mut is_done: impl FnMut(usize, u16) -> bool,
    ) {
        for source in sources {
            walks[source] = 0;
            queue.push(source as u16);
        }
        let mut head = 0;
        while let Some(at) = queue.get(head).map(|&at| usize::from(at)).filter(|&at| !is_done(at, walks[at]))
        {
            let (exits, walk) = (self.exits[at], walks[at] + 1);
            for (bit, step) in self.directions.into_iter().enumerate() {
                let next = at.wrapping_add_signed(step);
                if walks[next] == UNREACHED && exits >> bit & 1 != 0 {
                    walks[next] = walk;
                    queue.push(next as u16);
                }
            }
            head += 1;
        }
    }

    /// The walk from the nearest of some squares to each that has a way to them.
    pub fn walks(&self, grid: &Grid, sources: &[Square]) -> Planes {
        let (mut walks, mut queue) =
            (vec![UNREACHED; self.exits.len()], Vec::with_capacity(self.exits.len()));
        self.search(sources.iter().map(|&square| grid.index(square)), &mut walks, &mut queue, |_, _| false);
        let longest = queue.last().map_or(0, |&last| walks[usize::from(last)]);
        Planes::new(grid, (u16::BITS - longest.leading_zeros()) as usize, &walks)
    }
}

/// Takes every step at once, `speed` times, over the `open` squares of a patch but not into those that are `barred`.
pub fn flood(start: Patch, open: Patch, barred: Patch, speed: usize) -> Rings {
    // A diagonal step stays within a block of 2 x 2 open squares. A block goes by its top left square.
    let pairs = open & open.west();
    let (blocks, allowed) = (pairs & pairs.north(), open & !barred);
    let mut rings = [start; PATCH_STEPS + 1];
    for step in 1..=speed.min(PATCH_STEPS) {
        let reached = rings[step - 1];
        let beside = reached | reached.west();
        let entered = (beside | beside.north()) & blocks;
        let tops = entered | entered.east();
        rings[step] = (tops | (tops | reached).south() | beside | reached.east() | reached.north()) & allowed;
    }
    rings
}
