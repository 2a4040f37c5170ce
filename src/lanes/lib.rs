//! The rules a second time, on many trials at once, one in each lane of a vector.
//!
//! The number of lanes depends on the scenario alone, so every instruction set gives the same bytes.
//! A function is compiled for that set only if it is `#[simd]`, or is inlined into one that is. The
//! steps are `#[simd]` and their parts `#[inline(always)]`: a whole kernel that is forced into one
//! function takes many minutes to compile.

mod battle;
mod dice;
mod infiltration;
mod instruction_set;
mod random;
mod sampler;
mod schedule;
mod total;
mod vector;

pub use battle::Entrant;
pub use instruction_set::InstructionSet;
use instruction_set::on_set;
use model::scenario::{Battle, Carried, Infiltration};
pub use schedule::Block;
use stats::Tally;
use vector::Size;

/// A scenario's tables, worked out once for all blocks.
pub struct Kernel<'a> {
    set: InstructionSet,
    size: Size,
    setup: Game<'a>,
}

enum Game<'a> {
    Battle(Box<battle::Setup<'a>>),
    Infiltration(Box<infiltration::Setup<'a>>),
}

/// Why the lanes do not play something. A number is the most that they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// A unit on a map moves by weights, or may be given some.
    Weights,
    /// Of units on a map.
    Crowd(i32),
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
        let setup = battle::Setup::new(battle, has_party)?;
        Ok(Self { set, size: setup.size, setup: Game::Battle(Box::new(setup)) })
    }

    pub fn infiltration(run: &'a Infiltration, set: InstructionSet) -> Result<Self, Refusal> {
        let size = infiltration::size(run).ok_or(Refusal::Numbers(Size::LARGEST))?;
        Ok(Self { set, size, setup: Game::Infiltration(Box::new(infiltration::Setup::new(run))) })
    }

    /// `None` if the block was cancelled.
    pub fn play(&self, block: Block) -> Option<Tally> {
        self.play_with(block, None)
    }

    /// Plays a battle with each of the block's entrants. `None` if it was cancelled.
    pub fn carry(&self, block: Block, entrants: &mut [Entrant], counters: &[Carried]) -> Option<()> {
        self.play_with(block, Some(battle::Queue::new(entrants, counters))).map(|_| ())
    }

    fn play_with(&self, block: Block, queue: Option<battle::Queue>) -> Option<Tally> {
        on_set!(self.set, narrow, wide => match (&self.setup, self.size) {
            (Game::Battle(setup), Size::Narrow) => battle::play(narrow, setup, block, queue),
            (Game::Battle(setup), Size::Wide) => battle::play(wide, setup, block, queue),
            (Game::Infiltration(setup), Size::Narrow) => infiltration::play(narrow, setup, block),
            (Game::Infiltration(setup), Size::Wide) => infiltration::play(wide, setup, block),
        })
    }
}
