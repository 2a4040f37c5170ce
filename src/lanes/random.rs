//! Eight xoshiro256++ streams side by side, which fill a vector at a time.

use super::vector::{Lanes, Width};
use fearless_simd::prelude::*;
use fearless_simd::{ExtractToken, u8x64, u64x8};
use fearless_simd_macros::simd;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Vectors are made ahead, many at a time, while the streams' state is in registers.
const BATCH: usize = 128;

pub struct Random<S: Simd> {
    state: [u64x8<S>; 4],
    batch: [u64x8<S>; BATCH],
    used: usize,
    /// One more stream, for single lanes, and for a step that outruns the batch.
    words: Xoshiro256PlusPlus,
}

impl<S: Simd> Random<S> {
    #[inline(always)]
    pub fn new(simd: S, seed: u64) -> Self {
        let ([a, b, c, d], words) = streams(seed);
        let state = [
            u64x8::load_array(simd, a),
            u64x8::load_array(simd, b),
            u64x8::load_array(simd, c),
            u64x8::load_array(simd, d),
        ];
        let mut random = Self { state, batch: [u64x8::splat(simd, 0); BATCH], used: BATCH, words };
        random.stock();
        random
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

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.words.next_u64()
    }

    /// One of so many lots, for a single lane.
    pub fn pick(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// Replaces the vectors that were used, once that is worth a call. It belongs between steps: a call
    /// within one, however rare, makes the compiler keep that step's lanes in memory.
    #[inline(always)]
    pub fn stock(&mut self) {
        if self.used >= BATCH / 2 {
            self.refill(self.state[0].token());
        }
    }

    #[inline(always)]
    fn bytes(&mut self) -> u8x64<S> {
        if self.used >= BATCH {
            std::hint::cold_path();
            self.used = BATCH - 1;
            for word in self.batch[self.used].iter_mut() {
                *word = self.words.next_u64();
            }
        }
        self.used += 1;
        self.batch[self.used - 1].bitcast()
    }

    #[simd]
    #[inline(never)]
    fn refill(&mut self, _simd: S) {
        let [mut a, mut b, mut c, mut d] = self.state;
        for words in &mut self.batch[..self.used] {
            *words = rotate(a + d, 23) + a;
            let (mixed_c, mixed_d) = (c ^ a, d ^ b);
            [a, b, c, d] = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ (b << 17), rotate(mixed_d, 45)];
        }
        self.state = [a, b, c, d];
        self.used = 0;
    }
}

#[inline(always)]
fn rotate<S: Simd>(words: u64x8<S>, by: u32) -> u64x8<S> {
    (words << by) | (words >> (64 - by))
}

/// The four words of the eight streams' states, and the ninth stream.
fn streams(seed: u64) -> ([[u64; 8]; 4], Xoshiro256PlusPlus) {
    let mut seeds = SplitMix64::seed_from_u64(seed);
    let states = std::array::from_fn(|_| std::array::from_fn(|_| seeds.next_u64()));
    (states, Xoshiro256PlusPlus::from_rng(&mut seeds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InstructionSet;
    use std::collections::HashSet;

    #[test]
    fn each_stream_is_xoshiro256_plus_plus() {
        for (name, set) in InstructionSet::all() {
            let drawn = crate::on_set!(set, narrow, _wide => {
                let mut random = Random::new(narrow.token(), 7);
                [(); 3].map(|()| {
                    random.stock();
                    [(); BATCH].map(|()| random.bytes().to_array())
                })
            });
            for stream in 0..8 {
                let seed = streams(7).0.map(|word| word[stream].to_le_bytes());
                let mut reference = Xoshiro256PlusPlus::from_seed(seed.as_flattened().try_into().unwrap());
                for bytes in drawn.as_flattened() {
                    assert_eq!(bytes[8 * stream..][..8], reference.next_u64().to_le_bytes(), "{name}");
                }
            }
        }
    }

    #[test]
    fn no_word_is_given_twice_however_long_a_step_is() {
        let (steps, mut seen) = ([1, 40, 0, 3 * BATCH, 7, BATCH, BATCH + 1, 31, 2], HashSet::new());
        crate::on_set!(InstructionSet::best(), narrow, _wide => {
            let mut random = Random::new(narrow.token(), 7);
            for vectors in steps {
                for _ in 0..vectors {
                    seen.extend(random.bytes().bitcast::<u64x8<_>>().to_array());
                    seen.insert(random.word());
                }
                random.stock();
            }
        });
        assert_eq!(seen.len(), 9 * steps.iter().sum::<usize>());
    }
}
