//! Battles in lanes. The files and the steps are named as in `rules/battle/`.
//!
//! Each lane has its own turn order. A step serves one side, whichever has more lanes waiting, and
//! plays the next action of each of those lanes, with any moves before it. So within a step "own" and
//! "enemy" are the same in all lanes, and a side's settings are plain numbers.

mod attack;
mod crowd;
mod field;
mod file;
mod initiative;
mod morale;
mod plan;
mod ranks;
mod size;
mod state;
mod stealth;
mod tally;
mod turn;

pub use plan::Plan;
pub use size::{size, supports};

use super::dice::Dice;
use super::lanes::{Lanes, Mask, Width};
use super::schedule::{self, Trials};
use crate::engine::Ledger;
use crate::engine::block::Block;
use crate::stats::Tally;
use fearless_simd_macros::simd;
use state::{Clock, Force};

#[simd]
pub fn play<W: Width>(width: W, plan: &Plan, block: Block) -> Option<Tally> {
    let (battle, zero) = (plan.battle, Lanes::splat(width, 0));
    let places = plan.initiative.len();
    let mut fights = Fights {
        plan,
        forces: [Force::new(width, &plan.sides[0], places), Force::new(width, &plan.sides[1], places)],
        clock: Clock::new(width),
        dice: Dice::new(width, block.seed, battle.dice.sixes),
        rolled: vec![[zero; 2]; places],
        has_order: Mask::none(width),
    };
    schedule::play(width, &mut fights, Tally::new(&battle.layout()), plan.patience, block)
}

/// A battle in each lane.
struct Fights<'a, W: Width> {
    plan: &'a Plan<'a>,
    forces: [Force<'a, W>; 2],
    clock: Clock<W>,
    dice: Dice<W>,
    /// Each unit's initiative score and its place in the turn order, rolled ahead for the next battle.
    rolled: Vec<[Lanes<W>; 2]>,
    /// The lanes that have not used those yet.
    has_order: Mask<W>,
}

/// One step of one side.
struct Fight<'s, 'a, W: Width> {
    plan: &'a Plan<'a>,
    own: &'s mut Force<'a, W>,
    enemy: &'s mut Force<'a, W>,
    clock: &'s mut Clock<W>,
    dice: &'s mut Dice<W>,
}

impl<W: Width> Trials<W> for Fights<'_, W> {
    #[inline(always)]
    fn playing(&self) -> Mask<W> {
        self.clock.playing
    }

    #[inline(always)]
    fn start(&mut self, lanes: Mask<W>) {
        self.set_up(lanes);
    }

    #[inline(always)]
    fn step(&mut self) {
        self.dice.random.stock();
        self.start_round();
        let [a, b] = &mut self.forces;
        let turn_of_b = b.due.lt(a.due);
        let (for_a, for_b) = (self.clock.playing & !turn_of_b, self.clock.playing & turn_of_b);
        let (own, enemy, lanes) = if for_a.count() >= for_b.count() { (a, b, for_a) } else { (b, a, for_b) };
        let mut fight = Fight { plan: self.plan, own, enemy, clock: &mut self.clock, dice: &mut self.dice };
        fight.start_turn(lanes & fight.clock.actions.eq(0));
        fight.act(lanes & fight.clock.actions.gt(0));
        fight.pass_turn(lanes & fight.clock.actions.eq(0));
    }

    #[inline(always)]
    fn tally(&mut self, over: Mask<W>, tally: &mut Tally) {
        self.record_end(over, tally);
    }
}
