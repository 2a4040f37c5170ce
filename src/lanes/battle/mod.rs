//! Battles in lanes. The files and the steps are named as in `rules/battle/`.
//!
//! Each lane has its own turn order. A step serves one side, whichever has more lanes waiting, and
//! plays the next action or actions of each of those lanes. So within a step "own" and
//! "enemy" are the same in all lanes, and a side's settings are plain numbers.

mod abilities;
mod attack;
mod bounds;
mod field;
mod fighter;
mod initiative;
mod morale;
mod morale_table;
mod plan;
mod size;
mod squad_table;
mod squads;
mod state;
mod stealth;
mod tally;
mod target;
mod turn;
mod unit_list;
mod units;
mod units_by_lane;

pub use plan::Plan;

use super::dice::Dice;
use super::schedule::{self, Trials};
use super::vector::{Lanes, Mask, Width};
use crate::schedule::Block;
use fearless_simd_macros::simd;
use ledger::Ledger;
use state::{Clock, SideState};
use stats::Tally;

#[simd]
pub fn play<W: Width>(width: W, plan: &Plan, block: Block) -> Option<Tally> {
    let (battle, zero) = (plan.battle, Lanes::splat(width, 0));
    let places = plan.initiative.len();
    let mut battles = Battles {
        plan,
        sides: [SideState::new(width, &plan.sides[0], places), SideState::new(width, &plan.sides[1], places)],
        clock: Clock::new(width),
        dice: Dice::new(width, block.seed, battle.dice.sixes),
        rolled: vec![[zero; 2]; places],
        has_order: Mask::none(width),
    };
    let mut tally = schedule::play(width, &mut battles, Tally::new(&battle.layout()), plan.patience, block)?;
    tally::mirror_damage(plan, &mut tally);
    Some(tally)
}

/// A battle in each lane.
struct Battles<'a, W: Width> {
    plan: &'a Plan<'a>,
    sides: [SideState<'a, W>; 2],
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
    own: &'s mut SideState<'a, W>,
    enemy: &'s mut SideState<'a, W>,
    clock: &'s mut Clock<W>,
    dice: &'s mut Dice<W>,
    /// The plan's, as a constant that the compiler can see.
    has_abilities: bool,
}

impl<W: Width> Trials<W> for Battles<'_, W> {
    #[inline(always)]
    fn playing(&self) -> Mask<W> {
        self.clock.playing
    }

    #[inline(always)]
    fn start(&mut self, lanes: Mask<W>) {
        self.set_up(lanes);
        if self.plan.has_abilities {
            self.set_up_abilities(lanes);
        }
    }

    #[inline(always)]
    fn step(&mut self) {
        self.dice.random.stock();
        self.start_round();
        let [a, b] = &self.sides;
        let turn_of_b = b.due.lt(a.due);
        let (for_a, for_b) = (self.clock.playing & !turn_of_b, self.clock.playing & turn_of_b);
        if for_a.count() >= for_b.count() {
            self.serve(0, for_a);
            // This keeps it a branch. The processor guesses that, and the step need not wait for the counts.
            std::hint::black_box(());
        } else {
            self.serve(1, for_b);
        }
    }

    #[inline(always)]
    fn tally(&mut self, over: Mask<W>, tally: &mut Tally) {
        self.record_end(over, tally);
    }
}

impl<W: Width> Battles<'_, W> {
    #[inline(always)]
    fn serve(&mut self, side: usize, lanes: Mask<W>) {
        let [a, b] = &mut self.sides;
        let (own, enemy) = if side == 0 { (a, b) } else { (b, a) };
        if self.plan.has_abilities {
            play_action::<W, true>(lanes, self.plan, own, enemy, &mut self.clock, &mut self.dice);
        } else {
            play_action::<W, false>(lanes, self.plan, own, enemy, &mut self.clock, &mut self.dice);
        }
    }
}

/// Inlined, it would choose between the two sides again for each field that it reads. It is compiled apart for
/// battles without abilities, since the calls that those need would keep its lanes in memory.
#[simd]
#[inline(never)]
fn play_action<'a, W: Width, const HAS_ABILITIES: bool>(
    lanes: Mask<W>,
    plan: &'a Plan<'a>,
    own: &mut SideState<'a, W>,
    enemy: &mut SideState<'a, W>,
    clock: &mut Clock<W>,
    dice: &mut Dice<W>,
) {
    let mut fight = Fight { plan, own, enemy, clock, dice, has_abilities: HAS_ABILITIES };
    fight.start_turn(lanes & fight.clock.actions.eq(0));
    let mut acting = lanes & fight.clock.actions.gt(0);
    // While enough lanes have actions left, those cost less than a whole step.
    loop {
        fight.act(acting);
        acting = lanes & fight.clock.playing & fight.clock.actions.gt(0);
        if (acting.count() as usize) < W::LANES / 4 {
            break;
        }
    }
    let done = lanes & fight.clock.actions.eq(0);
    if HAS_ABILITIES && !fight.own.plan.abilities.timers.is_empty() {
        fight.end_timed_conditions(done);
    }
    fight.pass_turn(done);
}
