//! Seeds for independent streams.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The seed of one numbered stream. Both numbers are hashed: adding them would let neighbouring
/// seeds share trials.
pub fn derive(seed: u64, stream: u64) -> u64 {
    let hash = |number: u64| SplitMix64::seed_from_u64(number).next_u64();
    hash(hash(seed) ^ hash(!stream).rotate_left(32))
}
