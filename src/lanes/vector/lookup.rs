//! Small tables that each lane reads at its own index, by byte shuffles in place of gathers.

use super::{Lanes, Width};

/// Sixteen numbers: what one shuffle can read.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct SmallTable {
    low: [u8; 16],
    high: [u8; 16],
}

#[derive(Clone, Debug, Default)]
pub struct Lookup {
    first: SmallTable,
    rest: Vec<SmallTable>,
}

/// A battle with more kinds of unit on a side is played in wide lanes.
pub const MOST_NARROW_KINDS: usize = 16;

/// A table by kind of unit. In narrow lanes it is known to be one small table, which spares a branch.
#[derive(Default)]
pub struct ByKind(pub Lookup);

impl ByKind {
    #[inline(always)]
    pub fn at<W: Width>(&self, kind: Lanes<W>) -> Lanes<W> {
        if W::IS_NARROW { self.0.first.at(kind) } else { self.0.at(kind) }
    }
}

impl SmallTable {
    pub const fn new(numbers: &[i32]) -> Self {
        let (mut table, mut at) = (Self { low: [0; 16], high: [0; 16] }, 0);
        while at < numbers.len() {
            [table.low[at], table.high[at]] = (numbers[at] as i16).to_le_bytes();
            at += 1;
        }
        table
    }

    #[cfg(test)]
    pub fn get(&self, index: usize) -> i32 {
        i16::from_le_bytes([self.low[index], self.high[index]]).into()
    }

    /// An index outside 0..16 gives a number that differs between instruction sets, and must not be used.
    #[inline(always)]
    pub fn at<W: Width>(&self, index: Lanes<W>) -> Lanes<W> {
        let low = index.pick_from(&self.low);
        if W::IS_NARROW { low } else { low & 0xff | index.pick_from(&self.high).to_high_byte() }
    }
}

impl Lookup {
    #[inline(always)]
    pub fn at<W: Width>(&self, mut index: Lanes<W>) -> Lanes<W> {
        let mut found = self.first.at(index);
        for table in &self.rest {
            let is_further = index.gt(15);
            if !is_further.any() {
                break;
            }
            index -= 16;
            found.set(is_further, table.at(index));
        }
        found
    }
}

impl FromIterator<i32> for Lookup {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let numbers = Vec::from_iter(numbers);
        let mut tables = numbers.chunks(16).map(SmallTable::new);
        Self { first: tables.next().unwrap_or_default(), rest: tables.collect() }
    }
}
