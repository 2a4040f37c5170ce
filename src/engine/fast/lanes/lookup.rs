//! Small tables that each lane reads at its own index, by byte shuffles in place of gathers.

use super::{Lanes, Width};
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
    pub const fn new(numbers: &[i32]) -> Self {
        let (mut shelf, mut at) = (Self { low: [0; 16], high: [0; 16], small: true }, 0);
        while at < numbers.len() {
            [shelf.low[at], shelf.high[at]] = (numbers[at] as i16).to_le_bytes();
            shelf.small &= numbers[at] == numbers[at] as i8 as i32;
            at += 1;
        }
        shelf
    }

    #[cfg(test)]
    pub fn get(&self, index: usize) -> i32 {
        i16::from_le_bytes([self.low[index], self.high[index]]).into()
    }

    /// An index outside 0..16 gives a number that differs between instruction sets, and must not be used.
    #[inline(always)]
    pub fn at<W: Width>(&self, index: Lanes<W>) -> Lanes<W> {
        let low = index.pick_from(&self.low);
        if W::SPARE_BITS == 0 || self.small {
            low.to_high_byte().high_byte()
        } else {
            low & 0xff | index.pick_from(&self.high).to_high_byte()
        }
    }
}

impl Lookup {
    #[inline(always)]
    pub fn at<W: Width>(&self, index: Lanes<W>) -> Lanes<W> {
        if self.rest.is_empty() {
            self.first.at(index)
        } else {
            self.on_any_shelf(index)
        }
    }

    #[simd]
    fn on_any_shelf<W: Width>(&self, mut index: Lanes<W>) -> Lanes<W> {
        let mut found = self.first.at(index);
        for shelf in &self.rest {
            index -= 16;
            found.set(index.ge(0), shelf.at(index));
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
