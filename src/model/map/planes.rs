//! A number for each square of a map, kept so that a patch of them can be read at once.

use super::bits::{Patch, SIDE, Window};
use super::grid::{Grid, Square};

/// As one of 40 x 25 is.
#[inline]
pub fn is_small(grid: &Grid) -> bool {
    Window::all(grid).len() <= 256
}

/// One plane of bits for each binary digit of the numbers.
///
/// A plane is cut into strips 16 squares wide, so that the rows of a patch lie together in two strips.
#[derive(Debug)]
pub struct Planes {
    bytes: Box<[u8]>,
    digits: usize,
    /// The bytes of one strip, and of one plane.
    strip: usize,
    plane: usize,
    width: usize,
    /// A small map also has room for each window's patches, and for the numbers in reading order.
    patches: Box<[Pair]>,
    numbers: Box<[u16]>,
}

/// It fills one line of the cache, and a move mostly waits for those.
#[derive(Debug)]
#[repr(align(64))]
struct Pair([Patch; 2]);

impl Planes {
    /// Keeps the lowest `digits` of `values`, which go by [`Grid::index`].
    pub fn new(grid: &Grid, digits: usize, values: &[u16]) -> Self {
        let (strip, strips) = (2 * grid.height().max(SIDE), grid.width().div_ceil(SIDE));
        // A patch reads the strip after its own, even where it takes nothing from it.
        let (mut bytes, plane) = (vec![0; (digits * strips + 1) * strip], strips * strip);
        for y in 0..grid.height() {
            let (row, _) = values[grid.index(Square::new(0, y))..][..strips * SIDE].as_chunks::<SIDE>();
            for (column, numbers) in row.iter().enumerate().filter(|(_, numbers)| **numbers != [0; SIDE]) {
                let (low, high) =
                    (numbers.map(|number| number as u8), numbers.map(|number| (number >> 8) as u8));
                for digit in 0..digits {
                    let bits = gather(if digit < 8 { low } else { high }, digit % 8);
                    bytes[digit * plane + column * strip + 2 * y..][..2].copy_from_slice(&bits);
                }
            }
        }
        let (patches, numbers) = Default::default();
        let mut planes =
            Self { bytes: bytes.into(), digits, strip, plane, width: grid.width(), patches, numbers };
        if is_small(grid) {
            let pair = |window, first: usize| {
                Pair([first, (first + 1).min(digits - 1)].map(|digit| planes.cut(digit, window)))
            };
            let pairs =
                Window::all(grid).flat_map(|window| (0..digits).step_by(2).map(move |first| (window, first)));
            planes.patches = pairs.map(|(window, first)| pair(window, first)).collect();
            planes.numbers = grid.squares().map(|square| values[grid.index(square)]).collect();
        }
        planes
    }

    #[inline(always)]
    pub fn digits(&self) -> usize {
        self.digits
    }

    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&*self.patches) + size_of_val(&*self.numbers)
    }

    /// The first byte of a square's row in its strip. No table is large enough for this to wrap.
    #[inline(always)]
    fn start(&self, digit: usize, square: Square) -> usize {
        let strip = usize::from(square.x >> 4).wrapping_mul(self.strip);
        digit.wrapping_mul(self.plane).wrapping_add(strip).wrapping_add(2 * usize::from(square.y))
    }

    /// The values in reading order, with all their digits. It is empty unless the map is small.
    #[inline(always)]
    pub fn numbers(&self) -> &[u16] {
        &self.numbers
    }

    /// On a small map it may have more than [`Self::digits`].
    #[inline(always)]
    pub fn at(&self, square: Square) -> i32 {
        match self.numbers.get(usize::from(square.y).wrapping_mul(self.width).wrapping_add(square.x.into())) {
            Some(&number) => number.into(),
            None => self.spell_out(square),
        }
    }

    #[inline(never)]
    fn spell_out(&self, square: Square) -> i32 {
        let byte = |digit: usize| self.bytes[self.start(digit, square) | usize::from(square.x >> 3 & 1)];
        (0..self.digits)
            .rev()
            .fold(0, |number, digit| number << 1 | i32::from(byte(digit) >> (square.x & 7) & 1))
    }

    /// The squares of a window whose numbers have this binary digit.
    #[inline(always)]
    pub fn patch(&self, digit: usize, window: Window) -> Patch {
        let first = usize::from(window.number).wrapping_mul(self.digits.div_ceil(2));
        match self.patches.get(first.wrapping_add(digit / 2)) {
            Some(pair) => pair.0[digit % 2],
            None => self.cut(digit, window),
        }
    }

    /// Both patches of planes that have two digits, if they are ready cut.
    #[inline(always)]
    pub fn pair(&self, window: Window) -> Option<&[Patch; 2]> {
        self.patches.get(usize::from(window.number)).map(|pair| &pair.0)
    }

    #[inline(never)]
    fn cut(&self, digit: usize, window: Window) -> Patch {
        let read = |start: usize| {
            let (words, _) = self.bytes[start..start.wrapping_add(32)].as_chunks();
            let word = |index: usize| u64::from_le_bytes(words[index]);
            Patch([word(0), word(1), word(2), word(3)])
        };
        let (start, shift) = (self.start(digit, window.top_left), usize::from(window.top_left.x & 15));
        let (left, right, from_left) =
            (read(start), read(start.wrapping_add(self.strip)), Patch::COLUMNS[SIDE - shift]);
        left.map(|word| word >> shift) & from_left | right.map(|word| word << (SIDE - shift)) & !from_left
    }
}

/// One bit of each of 16 bytes. A multiplication moves those of eight into a word's top byte.
#[inline(always)]
fn gather(bytes: [u8; SIDE], bit: usize) -> [u8; 2] {
    let eight =
        |word: u64| ((word >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let words = u128::from_le_bytes(bytes);
    [eight(words as u64), eight((words >> 64) as u64)]
}
