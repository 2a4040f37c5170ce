//! Battles in lanes. The files and the steps are named as in `rules/battle/`.
//!
//! Each lane has its own turn order. A step serves one side, whichever has more lanes waiting, and
//! plays the next action or actions of each of those lanes. So within a step "own" and
//! "enemy" are the same in all lanes, and a side's settings are plain numbers. Whatever the other side does
//! meanwhile, such as a free attack, it does in the same fight [turned](Fight::turned) round.
//!
//! The steps are compiled twice. A *rich* battle has rules by which anything may happen to any unit at any time, so
//! there each change goes straight back to its row, and the larger steps are calls. Any other battle's step is free of
//! calls, which would keep its lanes in memory.

mod abilities;
mod action;
mod arms;
mod attack;
mod bounds;
mod field;
mod fighter;
mod harm;
mod initiative;
mod map;
mod morale;
mod morale_table;
mod party;
mod plan;
mod push;
mod round;
mod setup;
mod size;
mod slots;
mod sneak;
mod squad_table;
mod squads;
mod state;
mod stealth;
mod summon;
mod tally;
mod target;
mod turn;
mod unit_list;
mod units;
mod units_by_lane;

use super::dice::Dice;
use super::schedule::{self, Trials};
use super::vector::{Lanes, Mask, Width};
use crate::schedule::Block;
use fearless_simd_macros::simd;
use ledger::Ledger;
use ledger::battle::HEAT;
use model::SideId;
pub use party::{Entrant, Queue};
pub use setup::Setup;
use state::{Clock, SideState};
use stats::Tally;

/// With a queue, its parties are handed back in place of a tally.
#[simd]
pub fn play<W: Width>(width: W, setup: &Setup, block: Block, queue: Option<Queue>) -> Option<Tally> {
    let (battle, zero) = (setup.battle, Lanes::splat(width, 0));
    let places = setup.initiative.len();
    let battles = Battles {
        setup,
        sides: SideId::BOTH.map(|side| SideState::new(width, &setup.sides[side], places)),
        clock: Clock::new(width),
        dice: Dice::new(width, block.seed, battle.dice.sixes),
        rolled: vec![[zero; 2]; places],
        has_order: Mask::none(width),
    };
    let mut series = Series { battles, queue };
    let mut tally = schedule::play(width, &mut series, Tally::new(&battle.layout()), setup.patience, block)?;
    tally::mirror_damage(setup, &mut tally);
    let layers = series.battles.sides.into_iter().flat_map(|side| side.heat);
    tally.histograms[HEAT..].iter_mut().zip(layers).for_each(|(histogram, layer)| *histogram = layer);
    Some(tally)
}

/// A battle in each lane.
struct Battles<'a, W: Width> {
    setup: &'a Setup<'a>,
    sides: [SideState<'a, W>; 2],
    clock: Clock<W>,
    dice: Dice<W>,
    /// Each unit's initiative score and its place in the turn order, rolled ahead for the next battle.
    rolled: Vec<[Lanes<W>; 2]>,
    /// The lanes that have not used those yet.
    has_order: Mask<W>,
}

/// The battles of a block.
struct Series<'a, 'q, 'p, W: Width> {
    battles: Battles<'a, W>,
    queue: Option<Queue<'q, 'p>>,
}

/// The battles as one side sees them.
struct Fight<'s, 'a, W: Width, const RICH: bool> {
    setup: &'a Setup<'a>,
    own: &'s mut SideState<'a, W>,
    enemy: &'s mut SideState<'a, W>,
    clock: &'s mut Clock<W>,
    dice: &'s mut Dice<W>,
}

impl<W: Width> Trials<W> for Series<'_, '_, '_, W> {
    #[inline(always)]
    fn playing(&self) -> Mask<W> {
        self.battles.clock.playing
    }

    #[inline(always)]
    fn start(&mut self, lanes: Mask<W>) {
        self.battles.set_up(lanes);
        if let Some(queue) = &mut self.queue {
            self.battles.enter(lanes, queue);
            self.battles.choose_stealth_pools(lanes);
        }
        if self.battles.setup.has_start_triggers {
            self.battles.fire_start(lanes);
        }
    }

    #[inline(always)]
    fn step(&mut self) {
        let battles = &mut self.battles;
        battles.dice.random.stock();
        battles.start_round();
        let [a, b] = &battles.sides;
        let turn_of_b = b.due.lt(a.due);
        let (for_a, for_b) = (battles.clock.playing & !turn_of_b, battles.clock.playing & turn_of_b);
        if for_a.count() >= for_b.count() {
            battles.serve(SideId::A, for_a);
            // This keeps it a branch. The processor guesses that, and the step need not wait for the counts.
            std::hint::black_box(());
        } else {
            battles.serve(SideId::B, for_b);
        }
    }

    #[inline(always)]
    fn tally(&mut self, over: Mask<W>, tally: &mut Tally) {
        match &mut self.queue {
            Some(queue) => self.battles.hand_back(over, queue),
            None => self.battles.record_end(over, tally),
        }
    }

    /// On a large map, one step may search it in every lane.
    #[inline(always)]
    fn steps_between_reports(&self) -> u32 {
        if self.battles.sides[0].map().is_some() { 1 << 4 } else { 1 << 10 }
    }
}

impl<'a, W: Width> Battles<'a, W> {
    #[inline(always)]
    fn fight(&mut self, side: SideId) -> Fight<'_, 'a, W, true> {
        let [a, b] = &mut self.sides;
        let (own, enemy) = if side == SideId::A { (a, b) } else { (b, a) };
        Fight { setup: self.setup, own, enemy, clock: &mut self.clock, dice: &mut self.dice }
    }

    #[inline(always)]
    fn serve(&mut self, side: SideId, lanes: Mask<W>) {
        let Fight { setup, own, enemy, clock, dice } = self.fight(side);
        if setup.is_rich {
            play_action::<W, true>(lanes, setup, own, enemy, clock, dice);
        } else {
            play_action::<W, false>(lanes, setup, own, enemy, clock, dice);
        }
    }
}

impl<'a, W: Width, const RICH: bool> Fight<'_, 'a, W, RICH> {
    /// As the enemy sees it.
    #[inline(always)]
    fn turned(&mut self) -> Fight<'_, 'a, W, RICH> {
        self.towards(false)
    }

    /// As an ally sees it, or else an enemy.
    #[inline(always)]
    fn towards(&mut self, is_ally: bool) -> Fight<'_, 'a, W, RICH> {
        let (own, enemy) =
            if is_ally { (&mut *self.own, &mut *self.enemy) } else { (&mut *self.enemy, &mut *self.own) };
        Fight { setup: self.setup, own, enemy, clock: self.clock, dice: self.dice }
    }
}

/// Inlined, it would choose between the two sides again for each field that it reads.
#[simd]
#[inline(never)]
fn play_action<'a, W: Width, const RICH: bool>(
    lanes: Mask<W>,
    setup: &'a Setup<'a>,
    own: &mut SideState<'a, W>,
    enemy: &mut SideState<'a, W>,
    clock: &mut Clock<W>,
    dice: &mut Dice<W>,
) {
    let mut fight = Fight::<W, RICH> { setup, own, enemy, clock, dice };
    fight.start_turn(lanes & fight.clock.actions.eq(0));
    let mut acting = lanes & fight.clock.actions.gt(0);
    // While enough lanes have actions left, those cost less than a whole step.
    loop {
        fight.act(acting);
        acting = lanes & fight.can_act();
        if (acting.count() as usize) < W::LANES / 4 {
            break;
        }
    }
    if RICH {
        fight.clock.actions.set(lanes & !acting, 0);
    }
    fight.end_turn(lanes & fight.clock.actions.eq(0));
}
