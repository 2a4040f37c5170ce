//! Sets of squares as bits.

use super::grid::{Grid, Square};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The squares along the side of a patch.
pub const SIDE: usize = 16;

/// The first column of each of a word's four rows.
const COLUMN: u64 = 0x0001_0001_0001_0001;

/// A set of squares within 16 x 16 of the map: a bit for each, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch(pub [u64; 4]);

macro_rules! wordwise {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Patch {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (a, b) = (self.0, other.0);
                Self([a[0].$method(b[0]), a[1].$method(b[1]), a[2].$method(b[2]), a[3].$method(b[3])])
            }
        }
    )*};
}

wordwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Patch {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([!0; 4])
    }
}

impl Patch {
    pub const EMPTY: Self = Self([0; 4]);

    /// The first so many rows.
    const ROWS: [Self; SIDE + 1] = {
        let (mut all, mut row) = ([Self::EMPTY; SIDE + 1], 0);
        while row < SIDE {
            all[row + 1] = all[row];
            all[row + 1].0[row / 4] |= 0xffff << (row % 4 * SIDE);
            row += 1;
        }
        all
    };

    /// The first so many columns.
    pub const COLUMNS: [Self; SIDE + 1] = {
        let (mut all, mut count) = ([Self::EMPTY; SIDE + 1], 0);
        while count <= SIDE {
            all[count] = Self([COLUMN * ((1 << count) - 1); 4]);
            count += 1;
        }
        all
    };

    #[inline(always)]
    pub fn map(self, f: impl Fn(u64) -> u64) -> Self {
        Self([f(self.0[0]), f(self.0[1]), f(self.0[2]), f(self.0[3])])
    }

    #[inline(always)]
    pub fn rows(self) -> [u16; SIDE] {
        std::array::from_fn(|row| (self.0[row / 4] >> (row % 4 * SIDE)) as u16)
    }

    #[inline(always)]
    pub fn of_rows(rows: [u16; SIDE]) -> Self {
        let word = |rows: &[u16]| rows.iter().rev().fold(0, |word, &row| word << SIDE | u64::from(row));
        Self(std::array::from_fn(|index| word(&rows[4 * index..][..4])))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn east(self) -> Self {
        self.map(|word| word << 1 & !COLUMN)
    }

    #[inline(always)]
    pub fn west(self) -> Self {
        self.map(|word| (word & !COLUMN) >> 1)
    }

    #[inline(always)]
    pub fn north(self) -> Self {
        let [_, b, c, d] = self.0;
        self.map(|word| word >> 16) | Self([b, c, d, 0]).map(|word| word << 48)
    }

    #[inline(always)]
    pub fn south(self) -> Self {
        let [a, b, c, _] = self.0;
        self.map(|word| word << 16) | Self([0, a, b, c]).map(|word| word >> 48)
    }

    /// The least of a number over these squares, and the squares that have it. `bit` gives the squares
    /// that have one of the number's binary digits.
    #[inline(always)]
    pub fn least(mut self, digits: usize, bit: impl Fn(usize) -> Self) -> (i32, Self) {
        let mut least = 0i32;
        for digit in (0..digits).rev() {
            let ones = bit(digit);
            let all_have_it = (self & !ones).is_empty();
            least = least << 1 | i32::from(all_have_it);
            self = self & !ones.map(|word| word & u64::from(all_have_it).wrapping_sub(1));
        }
        (least, self)
    }
}

/// Where a patch lies on the map.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub top_left: Square,
    /// Its place among [`Self::all`].
    pub number: u16,
}

impl Window {
    /// The window that has this square in its middle, or as near to that as the map's edges allow.
    #[inline(always)]
    pub fn around(grid: &Grid, square: Square) -> Self {
        let start = |at: u8| usize::from(at).saturating_sub(SIDE / 2 - 1);
        Self::at(grid, start(square.x), start(square.y))
    }

    /// A window that holds the squares of the map from this one on.
    #[inline(always)]
    pub fn at(grid: &Grid, x: usize, y: usize) -> Self {
        let (last_x, last_y) = (grid.width().saturating_sub(SIDE), grid.height().saturating_sub(SIDE));
        let (x, y) = (x.min(last_x), y.min(last_y));
        Self { top_left: Square::new(x, y), number: (y * (last_x + 1) + x) as u16 }
    }

    pub fn all(grid: &Grid) -> impl ExactSizeIterator<Item = Self> {
        let [across, down] = [grid.width(), grid.height()].map(|size| size.saturating_sub(SIDE) + 1);
        (0..across * down).map(move |number| Self::at(grid, number % across, number / across))
    }

    /// The word and the bit of a square. The bit is 0 for a square outside.
    #[inline(always)]
    fn locate(self, square: Square) -> (usize, u64) {
        let (x, y) = (square.x.wrapping_sub(self.top_left.x), square.y.wrapping_sub(self.top_left.y));
        (usize::from(y >> 2 & 3), u64::from(x | y < 16) << ((y & 3) << 4 | x & 15))
    }

    #[inline(always)]
    pub fn patch(self, squares: impl IntoIterator<Item = Square>) -> Patch {
        let mut patch = Patch::EMPTY;
        for (word, bit) in squares.into_iter().map(|square| self.locate(square)) {
            patch.0[word] |= bit;
        }
        patch
    }

    #[inline]
    pub fn holds(self, patch: Patch, square: Square) -> bool {
        let (word, bit) = self.locate(square);
        patch.0[word] & bit != 0
    }

    /// The squares of a patch, in reading order.
    #[inline]
    pub fn squares(self, mut patch: Patch) -> impl Iterator<Item = Square> + Clone {
        let mut filled = (0..4).fold(0u8, |filled, word| filled | u8::from(patch.0[word] != 0) << word);
        std::iter::from_fn(move || {
            let index = (filled != 0).then(|| filled.trailing_zeros() as u8 & 3)?;
            let word = &mut patch.0[usize::from(index)];
            let bit = word.trailing_zeros() as u8;
            *word &= word.wrapping_sub(1);
            filled ^= u8::from(*word == 0) << index;
            Some(Square {
                x: self.top_left.x.wrapping_add(bit & 15),
                y: self.top_left.y.wrapping_add(index << 2 | bit >> 4),
            })
        })
    }

    /// The squares that are at most `gap` from one.
    #[inline(always)]
    pub fn near(self, square: Square, gap: i32) -> Patch {
        let [right, left, bottom, top] = self.edges(square, gap);
        (*right ^ *left) & (*bottom ^ *top)
    }

    /// The squares that lie before each edge of those.
    #[inline(always)]
    pub fn edges(self, square: Square, gap: i32) -> [&'static Patch; 4] {
        let (x, y) = self.top_left.offset(square);
        let before = |at: i32| at.wrapping_sub(gap).wrapping_sub(1).clamp(0, SIDE as i32) as usize;
        let through = |at: i32| at.wrapping_add(gap).wrapping_add(2).clamp(0, SIDE as i32) as usize;
        [
            &Patch::COLUMNS[through(x)],
            &Patch::COLUMNS[before(x)],
            &Patch::ROWS[through(y)],
            &Patch::ROWS[before(y)],
        ]
    }
}
