//! Seeds for independent streams, and lots drawn from one.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// Trials that must be independent of a run's own, and of one another's.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// The search for plans.
    Planning,
    /// The battles that follow an infiltration.
    Mission,
    /// The changed one of two runs. On the same dice, their errors would not be independent.
    Changed,
    /// Trials that choose, and count in no figure, since a lucky choice would flatter it.
    Choosing,
    /// The fresh trials that score what was chosen.
    Confirming,
    /// Finalists, played again with plans of their own.
    Finals,
    /// The pairs of a game in which both players choose.
    Pairs,
    /// A search for the best responses to a mix, and those for a counter to one army, or for a unit's best army.
    Responses,
    Counters,
    Benched,
    /// The steps of `price`.
    MixedSquads,
    EqualPoints,
    Items,
    /// Lots, which are no dice.
    Lots,
    /// The search for costs.
    Balancing,
}

impl Stream {
    /// Streams are numbered from the top, clear of a run's blocks.
    pub fn seed(self, of: u64) -> u64 {
        derive(of, !(self as u64))
    }
}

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
