//! The rules a second time, on many trials at once, one in each lane of a vector.
//!
//! The number of lanes depends on the scenario alone, so every instruction set gives the same bytes.
//! A function is compiled for that set only if it is `#[simd]`, or is inlined into one that is. The
//! steps are `#[simd]` and their parts `#[inline(always)]`: a whole kernel that is forced into one
//! function takes many minutes to compile.

mod battle;
mod counter;
mod dice;
mod infiltration;
mod instruction_set;
mod random;
mod sampler;
mod schedule;
mod vector;

use fearless_simd::ExtractToken;
use instruction_set::on_set;
use model::Scenario;
use stats::Tally;
use vector::Size;

pub use instruction_set::InstructionSet;
pub use random::drawn as random_vectors_drawn;
pub use schedule::Block;

/// A scenario's tables, worked out once for all blocks.
pub struct Kernel<'a> {
    set: InstructionSet,
    size: Size,
    plan: Plan<'a>,
}

enum Plan<'a> {
    Battle(Box<battle::Plan<'a>>),
    Infiltration(Box<infiltration::Plan<'a>>),
}

impl<'a> Kernel<'a> {
    /// `None` for a scenario that the lanes do not support. That depends on the scenario alone.
    pub fn new(scenario: &'a Scenario, set: InstructionSet) -> Option<Self> {
        let (size, plan) = match scenario {
            Scenario::Battle(game) => {
                let plan = battle::Plan::new(game)?;
                (plan.size, Plan::Battle(Box::new(plan)))
            }
            Scenario::Check(_) | Scenario::Campaign(_) => return None,
            Scenario::Infiltration(game) => {
                (infiltration::size(game)?, Plan::Infiltration(Box::new(infiltration::Plan::new(game))))
            }
        };
        Some(Self { set, size, plan })
    }

    /// `None` if the block was cancelled.
    pub fn play(&self, block: Block) -> Option<Tally> {
        on_set!(self.set, narrow, wide => match (&self.plan, self.size) {
            (Plan::Battle(plan), Size::Narrow) => battle::play(narrow, plan, block),
            (Plan::Battle(plan), Size::Wide) => battle::play(wide, plan, block),
            (Plan::Infiltration(plan), Size::Narrow) => infiltration::play(narrow, plan, block),
            (Plan::Infiltration(plan), Size::Wide) => infiltration::play(wide, plan, block),
        })
    }
}

/// Draws this many vectors of random bits, and does nothing else: the floor under any kernel.
pub fn random_bits(vectors: u64) -> u64 {
    on_set!(InstructionSet::best(), narrow, _wide => random::drain(narrow.token(), vectors))
}
