//! Eight xoshiro256++ streams side by side, which fill a vector at a time.

use super::lanes::{Lanes, Width};
use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, u8x64, u64x8};
use fearless_simd_macros::simd;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use std::cell::Cell;

thread_local! {
    /// The vectors that this thread's generators have given, for the benchmarks.
    static DRAWN: Cell<u64> = const { Cell::new(0) };
}

/// Vectors are made so many at a time, while the streams' state is in registers.
const BATCH: usize = 64;

pub struct Random<S: Simd> {
    state: [u64x8<S>; 4],
    batch: [u8x64<S>; BATCH],
    used: usize,
    /// The unused halves of the bytes that last gave nibbles.
    spare: Option<u8x64<S>>,
}

impl<S: Simd> Random<S> {
    #[inline(always)]
    pub fn new(simd: S, seed: u64) -> Self {
        let [a, b, c, d] = words(seed);
        let state = [
            u64x8::load_array(simd, a),
            u64x8::load_array(simd, b),
            u64x8::load_array(simd, c),
            u64x8::load_array(simd, d),
        ];
        Self { state, batch: [u8x64::splat(simd, 0); BATCH], used: BATCH, spare: None }
    }

    /// Random bits throughout each lane.
    #[inline(always)]
    pub fn lanes<W: Width<S = S>>(&mut self, width: W) -> Lanes<W> {
        Lanes::from_bytes(width, self.bytes())
    }

    /// A number from -128 to 127 in each lane.
    #[inline(always)]
    pub fn byte<W: Width<S = S>>(&mut self, width: W) -> Lanes<W> {
        self.lanes(width).high_byte()
    }

    /// A number from 0 to 15 in each lane.
    #[inline(always)]
    pub fn nibble<W: Width<S = S>>(&mut self, width: W) -> Lanes<W> {
        let bytes = match self.spare.take() {
            Some(spare) => spare >> 4,
            None => {
                let bytes = self.bytes();
                *self.spare.insert(bytes)
            }
        };
        Lanes::from_bytes(width, bytes) & 15
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.bytes().bitcast::<u64x8<S>>()[0]
    }

    #[inline(always)]
    fn bytes(&mut self) -> u8x64<S> {
        if self.used >= BATCH {
            std::hint::cold_path();
            self.refill(self.state[0].token());
            self.used = 0;
        }
        self.used += 1;
        self.batch[self.used - 1]
    }

    #[simd]
    #[inline(never)]
    fn refill(&mut self, _simd: S) {
        let [mut a, mut b, mut c, mut d] = self.state;
        for bytes in &mut self.batch {
            *bytes = (rotate(a + d, 23) + a).bitcast();
            let (mixed_c, mixed_d) = (c ^ a, d ^ b);
            [a, b, c, d] = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ (b << 17), rotate(mixed_d, 45)];
        }
        self.state = [a, b, c, d];
        DRAWN.set(DRAWN.get() + BATCH as u64);
    }
}

#[inline(always)]
fn rotate<S: Simd>(words: u64x8<S>, by: u32) -> u64x8<S> {
    (words << by) | (words >> (64 - by))
}

/// The four words of each stream's state.
fn words(seed: u64) -> [[u64; 8]; 4] {
    let mut seeds = SplitMix64::seed_from_u64(seed);
    std::array::from_fn(|_| std::array::from_fn(|_| seeds.next_u64()))
}

/// The vectors of random bits that this thread has drawn since it was last asked.
pub fn drawn() -> u64 {
    DRAWN.take()
}

#[simd]
pub fn drain<S: Simd>(simd: S, vectors: u64) -> u64 {
    let (mut random, mut sum) = (Random::new(simd, vectors), u8x64::splat(simd, 0));
    for _ in 0..vectors {
        sum ^= random.bytes();
    }
    sum.reduce_sum().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::InstructionSet;
    use rand_xoshiro::Xoshiro256PlusPlus;

    #[test]
    fn each_stream_is_xoshiro256_plus_plus() {
        for (name, set) in InstructionSet::all() {
            let drawn = crate::engine::fast::on_set!(set, narrow, _wide => {
                let mut random = Random::new(narrow.token(), 7);
                [(); 3 * BATCH].map(|()| random.bytes().to_array())
            });
            for stream in 0..8 {
                let seed = words(7).map(|word| word[stream].to_le_bytes());
                let mut reference = Xoshiro256PlusPlus::from_seed(seed.as_flattened().try_into().unwrap());
                for bytes in &drawn {
                    assert_eq!(bytes[8 * stream..][..8], reference.next_u64().to_le_bytes(), "{name}");
                }
            }
        }
    }
}
