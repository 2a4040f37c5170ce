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
use model::scenario::{Battle, Counter, Infiltration};
use stats::Tally;
use vector::Size;

pub use battle::Entrant;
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

/// Why the lanes do not play something. A number is the most that they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Map,
    SmartPlay,
    Numbers(i32),
    /// On one side.
    Squads(usize),
    Conditions(usize),
    /// Of units that harm others when they fall.
    Chain(i32),
}

impl<'a> Kernel<'a> {
    /// With a party, it is for [`Self::carry`]. A refusal depends on the battle alone.
    pub fn battle(battle: &'a Battle, has_party: bool, set: InstructionSet) -> Result<Self, Refusal> {
        let plan = battle::Plan::new(battle, has_party)?;
        Ok(Self { set, size: plan.size, plan: Plan::Battle(Box::new(plan)) })
    }

    pub fn infiltration(run: &'a Infiltration, set: InstructionSet) -> Result<Self, Refusal> {
        let size = infiltration::size(run).ok_or(Refusal::Numbers(Size::LARGEST))?;
        Ok(Self { set, size, plan: Plan::Infiltration(Box::new(infiltration::Plan::new(run))) })
    }

    /// `None` if the block was cancelled.
    pub fn play(&self, block: Block) -> Option<Tally> {
        self.play_with(block, None)
    }

    /// Plays a battle with each of the block's entrants. `None` if it was cancelled.
    pub fn carry(&self, block: Block, entrants: &mut [Entrant], counters: &[Counter]) -> Option<()> {
        self.play_with(block, Some(battle::Queue::new(entrants, counters))).map(|_| ())
    }

    fn play_with(&self, block: Block, queue: Option<battle::Queue>) -> Option<Tally> {
        on_set!(self.set, narrow, wide => match (&self.plan, self.size) {
            (Plan::Battle(plan), Size::Narrow) => battle::play(narrow, plan, block, queue),
            (Plan::Battle(plan), Size::Wide) => battle::play(wide, plan, block, queue),
            (Plan::Infiltration(plan), Size::Narrow) => infiltration::play(narrow, plan, block),
            (Plan::Infiltration(plan), Size::Wide) => infiltration::play(wide, plan, block),
        })
    }
}

/// Draws this many vectors of random bits, and does nothing else: the floor under any kernel.
pub fn random_bits(vectors: u64) -> u64 {
    on_set!(InstructionSet::best(), narrow, _wide => random::drain(narrow.token(), vectors))
}
