//! An amount that each lane's trial adds up, however large it grows.

use super::vector::{Lanes, MOST_LANES, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use stats::Moments;

#[derive(Clone)]
pub struct Total<W: Width> {
    recent: Lanes<W>,
    /// What no longer fitted a lane, and which lanes have any of that.
    spill: [i32; MOST_LANES],
    spilled: u64,
}

impl<W: Width> Total<W> {
    #[inline(always)]
    pub fn new(width: W) -> Self {
        Self { recent: Lanes::splat(width, 0), spill: [0; MOST_LANES], spilled: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, amount: Lanes<W>) {
        if self.add_unchecked(amount).lt(0).any() {
            std::hint::cold_path();
            self.carry();
        }
    }

    /// Gives the lanes' sums. If one is negative, [`Self::carry`] must follow. Several counters can share that test.
    #[inline(always)]
    pub fn add_unchecked(&mut self, amount: Lanes<W>) -> Lanes<W> {
        self.recent += amount;
        self.recent
    }

    /// Nothing that is added is negative, so a negative sum has only run into the sign bit.
    #[inline(always)]
    pub fn carry(&mut self) {
        let full = self.recent.lt(0).bits();
        for lane in SetBits(full) {
            self.spill[lane] = self.spill[lane].saturating_add(W::MAX + 1);
        }
        self.spilled |= full;
        self.recent = self.recent & W::MAX;
    }

    /// Tallies the lanes whose trials are over, and starts them afresh.
    #[simd]
    pub fn close(&mut self, over: Mask<W>, moments: &mut Moments) {
        let large = over.bits() & self.spilled;
        if large != 0 {
            let recent = self.recent.scalars();
            for lane in SetBits(large) {
                moments.add_one(std::mem::take(&mut self.spill[lane]).saturating_add(recent.get(lane)));
            }
            self.spilled &= !large;
            self.recent.set(Mask::from_bits(over.width(), large), 0);
        }
        tally(over.then(self.recent), moments);
        self.recent.set(over, 0);
    }

    /// Counts each chosen lane's total in a histogram, with bins of two to the power of `shift`, and
    /// starts all lanes afresh.
    #[simd]
    pub fn close_into(&mut self, chosen: Mask<W>, bins: &mut [u64], shift: u32) {
        let recent = self.recent.scalars();
        for lane in SetBits(chosen.bits()) {
            bins[((self.spill[lane] + recent.get(lane)) >> shift) as usize] += 1;
        }
        if std::mem::take(&mut self.spilled) != 0 {
            self.spill = [0; MOST_LANES];
        }
        self.recent = Lanes::splat(chosen.width(), 0);
    }
}

/// Tallies an amount that is 0 in the lanes that are not meant.
#[simd]
pub fn tally<W: Width>(amount: Lanes<W>, moments: &mut Moments) {
    // An amount is often of one unit, and then a count is both its sum and that of its squares.
    let (sum, squares) = if amount.gt(1).any() {
        amount.moments()
    } else {
        let count = amount.gt(0).count().into();
        (count, count)
    };
    moments.add(sum, squares);
}

/// Counts each chosen lane in the bin `row * length + column` of a histogram.
#[simd]
pub fn count<W: Width>(chosen: Mask<W>, row: Lanes<W>, length: usize, column: Lanes<W>, bins: &mut [u64]) {
    let (rows, columns) = (row.scalars(), column.scalars());
    for lane in SetBits(chosen.bits()) {
        bins[rows.get(lane) as usize * length + columns.get(lane) as usize] += 1;
    }
}

/// Counts each chosen lane in the bin of its value.
#[simd]
pub fn count_values<W: Width>(chosen: Mask<W>, values: Lanes<W>, bins: &mut [u64]) {
    /// Up to here, asking about each bin is quicker than visiting each lane.
    const FEW: usize = 12;
    if bins.len() > FEW {
        return count(chosen, values, 0, values, bins);
    }
    for (value, bin) in (0..).zip(bins) {
        *bin += u64::from((chosen & values.eq(value)).count());
    }
}
