//! Small tables that each lane reads at its own index, by byte shuffles in place of gathers.

use super::{Lanes, Size, Width};
use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};
use fearless_simd_macros::simd;

/// Sixteen numbers: what one shuffle can read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shelf {
    low: [u8; 16],
    high: [u8; 16],
    /// Every number fits its low byte.
    small: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Lookup {
    first: Shelf,
    rest: Vec<Shelf>,
}

impl Shelf {
    pub fn new(numbers: &[i32]) -> Self {
        let mut shelf =
            Self { small: numbers.iter().all(|number| i8::try_from(*number).is_ok()), ..Self::default() };
        for (at, number) in numbers.iter().enumerate() {
            [shelf.low[at], shelf.high[at]] = (*number as i16).to_le_bytes();
        }
        shelf
    }

    #[cfg(test)]
    pub fn get(&self, index: usize) -> i32 {
        i16::from_le_bytes([self.low[index], self.high[index]]).into()
    }

    /// An index outside 0..16 gives a number that differs between instruction sets, and must not be used.
    #[inline(always)]
    pub fn at<W: Width>(&self, width: W, index: u8x64<W::S>) -> Lanes<W> {
        let low = shuffle(width.token(), self.low, index);
        if W::SIZE == Size::Narrow || self.small {
            Lanes::from_bytes(width, low)
        } else {
            Lanes::from_halves(width, low, shuffle(width.token(), self.high, index))
        }
    }
}

#[simd]
fn shuffle<S: Simd>(simd: S, table: [u8; 16], index: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, table)).swizzle_dyn_within_blocks(index)
}

impl Lookup {
    #[inline(always)]
    pub fn at<W: Width>(&self, index: Lanes<W>) -> Lanes<W> {
        if self.rest.is_empty() {
            self.first.at(index.width(), index.to_bytes())
        } else {
            self.on_any_shelf(index)
        }
    }

    #[simd]
    fn on_any_shelf<W: Width>(&self, mut index: Lanes<W>) -> Lanes<W> {
        let mut found = self.first.at(index.width(), index.to_bytes());
        for shelf in &self.rest {
            index -= 16;
            found.set(index.ge(0), shelf.at(index.width(), index.to_bytes()));
        }
        found
    }
}

impl FromIterator<i32> for Lookup {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let numbers = Vec::from_iter(numbers);
        let mut shelves = numbers.chunks(16).map(Shelf::new);
        Self { first: shelves.next().unwrap_or_default(), rest: shelves.collect() }
    }
}
