//! Seeded lots, for inventing scenarios.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::Value as Json;
use std::ops::RangeInclusive;

pub struct Draw(pub Xoshiro256PlusPlus);

impl Draw {
    pub fn among(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + (self.0.next_u64() % (range.end() - range.start() + 1) as u64) as i32
    }

    pub fn one_in(&mut self, times: i32) -> bool {
        self.among(1..=times) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.among(1..=choices.len() as i32) as usize - 1]
    }

    /// Each of these keys, once in so many times.
    pub fn some(&mut self, times: i32, keys: Json) -> Json {
        let Json::Object(keys) = keys else { unreachable!() };
        keys.into_iter().filter(|_| self.one_in(times)).collect()
    }
}
