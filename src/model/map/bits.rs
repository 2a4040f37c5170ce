//! Sets of squares as bits, and numbers for all of those squares at once.

use super::grid::{Grid, Square};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The squares along the side of a patch.
pub const SIDE: usize = 16;

/// The first column of each of a word's four rows.
const COLUMN: u64 = 0x0001_0001_0001_0001;

/// A set of squares within 16 x 16 of the map: a bit for each, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch([u64; 4]);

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

    #[inline(always)]
    fn map(self, f: impl Fn(u64) -> u64) -> Self {
        Self([f(self.0[0]), f(self.0[1]), f(self.0[2]), f(self.0[3])])
    }

    /// The first so many columns.
    #[inline(always)]
    fn columns(count: usize) -> Self {
        Self([COLUMN.wrapping_mul((1u64 << count).wrapping_sub(1)); 4])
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

/// Where a patch lies on the map: its top left square.
#[derive(Clone, Copy, Debug)]
pub struct Window(Square);

impl Window {
    /// The window that has this square in its middle, or as near to that as the map's edges allow.
    #[inline]
    pub fn around(grid: &Grid, square: Square) -> Self {
        let start = |at: u8| usize::from(at).saturating_sub(SIDE / 2 - 1);
        Self::at(grid, start(square.x), start(square.y))
    }

    /// A window that holds the squares of the map from this one on.
    #[inline]
    pub fn at(grid: &Grid, x: usize, y: usize) -> Self {
        Self(Square::new(x.min(grid.width().saturating_sub(SIDE)), y.min(grid.height().saturating_sub(SIDE))))
    }

    /// The word and the bit of a square. The bit is 0 for a square outside.
    #[inline(always)]
    fn locate(self, square: Square) -> (usize, u64) {
        let (x, y) = (square.x.wrapping_sub(self.0.x), square.y.wrapping_sub(self.0.y));
        (usize::from(y >> 2 & 3), u64::from(x | y < 16) << ((y & 3) << 4 | x & 15))
    }

    #[inline]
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
                x: self.0.x.wrapping_add(bit & 15),
                y: self.0.y.wrapping_add(index << 2 | bit >> 4),
            })
        })
    }

    /// The squares that are at most `gap` from one.
    #[inline(always)]
    pub fn near(self, square: Square, gap: i32) -> Patch {
        let (x, y) = self.0.offset(square);
        let before = |at: i32| at.wrapping_sub(gap).wrapping_sub(1).clamp(0, SIDE as i32) as usize;
        let through = |at: i32| at.wrapping_add(gap).wrapping_add(2).clamp(0, SIDE as i32) as usize;
        (Patch::columns(through(x)) ^ Patch::columns(before(x)))
            & (Patch::ROWS[through(y)] ^ Patch::ROWS[before(y)])
    }

    pub fn corners(self) -> [Square; 4] {
        let Square { x, y } = self.0;
        [(x, y), (x + 15, y), (x, y + 15), (x + 15, y + 15)].map(|(x, y)| Square { x, y })
    }
}

/// A number for each square of the map, kept as one plane of bits for each binary digit.
///
/// A plane is cut into strips 16 squares wide, so that the rows of a patch lie together in two strips.
#[derive(Debug)]
pub struct Planes {
    bytes: Box<[u8]>,
    digits: usize,
    /// The bytes of one strip, and of one plane.
    strip: usize,
    plane: usize,
}

impl Planes {
    /// Keeps the lowest `digits` of `values`, which go by [`Grid::index`].
    pub fn new(grid: &Grid, digits: usize, values: &[u16]) -> Self {
        const BITS: [u16; SIDE] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let (strip, strips) = (2 * grid.height().max(SIDE), grid.width().div_ceil(SIDE));
        // A patch reads the strip after its own, even where it takes nothing from it.
        let mut bytes = vec![0; (digits * strips + 1) * strip];
        for (column, y) in (0..strips).flat_map(|column| (0..grid.height()).map(move |y| (column, y))) {
            let row: &[u16; SIDE] =
                values[grid.index(Square::new(column * SIDE, y))..].first_chunk().expect("padded");
            for digit in (0..digits).filter(|_| *row != [0; SIDE]) {
                let has = |(value, bit): (&u16, u16)| if value & 1 << digit != 0 { bit } else { 0 };
                let bits = row.iter().zip(BITS).map(has).fold(0, u16::bitor);
                bytes[(digit * strips + column) * strip + 2 * y..][..2].copy_from_slice(&bits.to_le_bytes());
            }
        }
        Self { bytes: bytes.into(), digits, strip, plane: strips * strip }
    }

    #[inline(always)]
    pub fn digits(&self) -> usize {
        self.digits
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The first byte of a square's row in its strip. No table is large enough for this to wrap.
    #[inline(always)]
    fn start(&self, digit: usize, square: Square) -> usize {
        let strip = usize::from(square.x >> 4).wrapping_mul(self.strip);
        digit.wrapping_mul(self.plane).wrapping_add(strip).wrapping_add(2 * usize::from(square.y))
    }

    /// One binary digit of a square's number.
    #[inline(always)]
    pub fn bit(&self, digit: usize, square: Square) -> i32 {
        i32::from(
            self.bytes[self.start(digit, square) | usize::from(square.x >> 3 & 1)] >> (square.x & 7) & 1,
        )
    }

    #[inline]
    pub fn at(&self, square: Square) -> i32 {
        (0..self.digits).fold(0, |number, digit| number | self.bit(digit, square) << (digit & 31))
    }

    /// The squares of a window whose numbers have this binary digit.
    #[inline(always)]
    pub fn patch(&self, digit: usize, window: Window) -> Patch {
        let read = |start: usize| {
            let (words, _) = self.bytes[start..start.wrapping_add(32)].as_chunks();
            let word = |index: usize| u64::from_le_bytes(words[index]);
            Patch([word(0), word(1), word(2), word(3)])
        };
        let (start, shift) = (self.start(digit, window.0), usize::from(window.0.x & 15));
        let (left, right, from_left) =
            (read(start), read(start.wrapping_add(self.strip)), Patch::columns(SIDE - shift));
        left.map(|word| word >> shift) & from_left | right.map(|word| word << (SIDE - shift)) & !from_left
    }
}
