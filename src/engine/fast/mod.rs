//! The `fast` engine: the rules a second time, on 64 trials at once, one in each lane of a vector.
//!
//! There are always 64 lanes, so every instruction set gives the same bytes. All that runs in them is
//! `#[inline(always)]`: only what is inlined into `dispatch!` is compiled for the set that it picks.

mod battle;
mod check;
mod counter;
mod dice;
mod infiltration;
mod lanes;
mod random;
mod sampler;
mod schedule;

use super::driver::Block;
use crate::model::Scenario;
use crate::model::scenario::Check;
use crate::stats::Tally;
use fearless_simd::{Level, Simd, dispatch};
use lanes::{Narrow, Size, Wide};
use std::sync::OnceLock;

pub use random::drawn as random_vectors_drawn;

/// A scenario's tables, worked out once for all blocks.
pub struct Kernel<'a> {
    set: InstructionSet,
    size: Size,
    plan: Plan<'a>,
}

enum Plan<'a> {
    Battle(Box<battle::Plan<'a>>),
    Check(&'a Check),
    Infiltration(Box<infiltration::Plan<'a>>),
}

impl<'a> Kernel<'a> {
    /// `None` where the scenario's numbers fit no lane.
    pub fn new(scenario: &'a Scenario, set: InstructionSet) -> Option<Self> {
        let (size, plan) = match scenario {
            Scenario::Battle(game) => (battle::size(game)?, Plan::Battle(Box::new(battle::Plan::new(game)))),
            Scenario::Check(game) => (Size::Wide, Plan::Check(game)),
            Scenario::Infiltration(game) => {
                (infiltration::size(game)?, Plan::Infiltration(Box::new(infiltration::Plan::new(game))))
            }
        };
        Some(Self { set, size, plan })
    }

    /// `None` if the block was cancelled.
    pub fn play(&self, block: Block) -> Option<Tally> {
        let level = self.set.0;
        match (&self.plan, self.size) {
            (Plan::Battle(plan), Size::Narrow) => {
                dispatch!(level, simd => battle::play(Narrow(simd), plan, block))
            }
            (Plan::Battle(plan), Size::Wide) => {
                dispatch!(level, simd => battle::play(Wide(simd), plan, block))
            }
            (Plan::Check(game), _) => dispatch!(level, simd => check::play(Wide(simd), game, block)),
            (Plan::Infiltration(plan), Size::Narrow) => {
                dispatch!(level, simd => infiltration::play(Narrow(simd), plan, block))
            }
            (Plan::Infiltration(plan), Size::Wide) => {
                dispatch!(level, simd => infiltration::play(Wide(simd), plan, block))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Level);

impl InstructionSet {
    /// The machine's best, unless `IFSIM_SIMD` names another that it has.
    pub fn best() -> Self {
        static BEST: OnceLock<InstructionSet> = OnceLock::new();
        *BEST.get_or_init(|| {
            let wanted = std::env::var("IFSIM_SIMD").unwrap_or_default();
            Self::all()
                .into_iter()
                .find(|(name, _)| *name == wanted)
                .map_or(Self(Level::new()), |(_, set)| set)
        })
    }

    /// All that this machine has, by name.
    pub fn all() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Simd::level)),
            ("avx2", best.as_avx2().map(Simd::level)),
            ("sse4.2", best.as_sse4_2().map(Simd::level)),
            ("sse2", best.as_sse2().map(Simd::level)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(dispatch!(best, simd => Simd::level(simd))))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }
}

/// Draws this many vectors of random bits, and does nothing else: the floor under any kernel.
pub fn random_bits(vectors: u64) -> u64 {
    dispatch!(InstructionSet::best().0, simd => random::drain(simd, vectors))
}
