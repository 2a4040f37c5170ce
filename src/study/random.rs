//! Seeded lots for the searches, the same on every machine.

use engine::{Stream, derive_seed};

pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed: Stream::Lots.seed(seed), drawn: 0 }
    }

    /// A number from 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.drawn += 1;
        ((u128::from(derive_seed(self.seed, self.drawn)) * count as u128) >> 64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, things: &[T]) -> Option<T> {
        things.get(self.below(things.len())).copied()
    }
}
