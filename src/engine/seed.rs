//! Seeds for independent streams, and lots drawn from one.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The seed of one numbered stream. Both numbers are hashed: adding them would let neighbouring
/// seeds share trials.
pub fn derive(seed: u64, stream: u64) -> u64 {
    let hash = |number: u64| SplitMix64::seed_from_u64(number).next_u64();
    hash(hash(seed) ^ hash(!stream).rotate_left(32))
}

/// One of `count` things, uniformly. It maps raw bits itself, since `rand`'s samplers may change between
/// versions. The bias is under `count` in 2^64.
#[inline(always)]
pub fn pick(generator: &mut impl Rng, count: usize) -> usize {
    ((u128::from(generator.next_u64()) * count as u128) >> 64) as usize
}
