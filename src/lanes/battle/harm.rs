//! Losing health, and joining and leaving the fight. These happen to a unit of the fight's own side.

use super::Fight;
use super::fighter::Fighter;
use super::setup::SideSetup;
use super::state::SideState;
use crate::total::Total;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use ledger::heat::Layer;
use model::spec::On;

pub struct Harm<W: Width> {
    /// The armor and health that were removed, and the health alone.
    pub dealt: Lanes<W>,
    pub health: Lanes<W>,
    /// No health is left.
    pub falls: Mask<W>,
}

impl<W: Width> Fighter<W> {
    /// Deals damage that meets ablative armor, and damage that does not.
    #[inline(always)]
    pub fn take(
        &mut self,
        setup: &SideSetup,
        lanes: Mask<W>,
        at_armor: Lanes<W>,
        at_health: Lanes<W>,
    ) -> Harm<W> {
        let had = self.health(setup);
        let armor = lanes.then(at_armor.min(self.toughness() - had));
        let health = lanes.then((at_armor - armor + at_health).min(had));
        self.key -= armor + health;
        self.armor -= armor;
        Harm { dealt: armor + health, health, falls: lanes & health.eq(had) }
    }

    /// Gives back health, up to full.
    #[inline(always)]
    pub fn heal(&mut self, setup: &SideSetup, lanes: Mask<W>, health: Lanes<W>) {
        self.key.raise(lanes, health.min(setup.health.at(self.kind()) - self.health(setup)));
    }
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Deals with health that has reached 0. Gives the lanes in which the unit must now leave as down.
    #[inline(always)]
    pub fn fall(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) -> Mask<W> {
        if !(RICH && self.own.setup.abilities.answers(On::Down)) {
            return lanes;
        }
        let answers = lanes & self.own.setup.answering[On::Down as usize].0.at(who.kind()).gt(0);
        if !answers.any() {
            return lanes;
        }
        self.fire_down(answers, who);
        lanes & who.fights() & who.health(self.own.setup).eq(0)
    }

    /// The unit is then still to be put back.
    #[inline(always)]
    pub fn leave(&mut self, who: &mut Fighter<W>, down: Mask<W>, broken: Mask<W>) {
        let (own, lanes) = (&mut *self.own, down | broken);
        if RICH && let Some(slot) = &own.setup.remains {
            own.slots.set(lanes, who.place, slot, who.toughness());
        }
        if RICH {
            own.add_heat(Layer::Downs, who, down.then(1));
        }
        who.key.set(lanes, Fighter::<W>::OUT);
        who.add_condition(Fighter::<W>::DOWN, down);
        own.count::<false>(lanes, who);
        self.clock.playing &= if RICH { own.left() } else { own.standing }.gt(own.setup.too_few);
        let counts = if RICH { lanes & !own.is_summoned(who) } else { lanes };
        if let Some(group) = own.setup.protected {
            self.clock.playing &= !(counts & own.setup.group.at(who.kind()).eq(group));
        }
        if own.setup.has.losses {
            let mut next = own.current.place;
            if RICH {
                // One that is acting has had its check for this turn.
                next.raise(next.eq(self.clock.actor), 1);
            }
            own.squads.rattle(down & counts, who.kind(), next);
        }
        if RICH && own.setup.has.aftermath && lanes.any() {
            self.after_leaving(lanes, down, who);
        }
    }

    /// What that does to other units.
    #[simd]
    #[inline(never)]
    fn after_leaving(&mut self, lanes: Mask<W>, down: Mask<W>, who: &mut Fighter<W>) {
        let setup = self.own.setup;
        self.own.put(who, lanes);
        self.clock.chains = self.clock.chains.wrapping_add(1);
        if let Some(revivals) = &setup.memory.revivals {
            let (rattles, squad) = (down & !self.own.is_summoned(who), setup.squads.index.at(who.kind()));
            for (copy, (_, unit)) in setup.side.each_copy().enumerate() {
                self.own.slots.of_copy(copy, &revivals.is_calm).set(rattles & squad.eq(unit.squad as i32), 0);
            }
        }
        if setup.has.gifts {
            self.end_gifts(lanes, who.place);
        }
        self.dismiss_summons(lanes, who.place);
        if down.any() {
            self.raise_for_allies(down, who, None);
        }
    }

    /// Counts damage for the groups of the enemy that deals it and of the unit that takes it, given their kinds.
    #[inline(always)]
    pub fn credit(&mut self, enemy: Lanes<W>, own: Lanes<W>, dealt: Lanes<W>) {
        let sums = add_by_group(&mut self.enemy.totals.damage, self.enemy.setup, enemy, dealt)
            | add_by_group(&mut self.own.totals.damage_taken, self.own.setup, own, dealt);
        if sums.lt(0).any() {
            std::hint::cold_path();
            for counter in self.enemy.totals.damage.iter_mut().chain(&mut self.own.totals.damage_taken) {
                counter.carry();
            }
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// What it does to the side that a unit joins the fight, or leaves it.
    #[inline(always)]
    pub fn count<const JOINS: bool>(&mut self, lanes: Mask<W>, who: &Fighter<W>) {
        let kind = who.kind();
        self.standing.shift::<JOINS>(lanes, 1);
        if self.setup.tiers > 0 {
            self.tiers.shift::<JOINS>(lanes, self.setup.tier.at(kind));
            self.outmatched_by.shift::<JOINS>(lanes, self.setup.outmatched_by.at(kind));
        }
        let mut members = lanes;
        if self.setup.summoned > 0 {
            members &= !self.is_summoned(who);
            self.summoned.shift::<JOINS>(lanes & !members, 1);
        }
        self.squads.count::<JOINS>(members, kind);
        for holder in &mut self.aura_holders {
            holder.fights.set(lanes & holder.place.eq(who.place), -i32::from(JOINS));
        }
    }

    /// A unit's health and its armor. Where the setup keeps `remains`, it may have left the fight.
    #[inline(always)]
    pub fn remains(&self, who: &Fighter<W>) -> [Lanes<W>; 2] {
        let mut last = *who;
        if let Some(slot) = &self.setup.remains {
            last.key.set(!who.fights(), self.slots.get(who.place, slot));
        }
        let health = last.health(self.setup);
        [health, last.toughness() - health]
    }
}

/// The result is negative where a counter needs a carry.
#[inline(always)]
fn add_by_group<W: Width>(
    counters: &mut [Total<W>],
    setup: &SideSetup,
    kind: Lanes<W>,
    dealt: Lanes<W>,
) -> Lanes<W> {
    match counters {
        [] => dealt,
        [only] => only.add_unchecked(dealt),
        [first, second] => {
            let of_first = setup.group.at(kind).eq(0).then(dealt);
            first.add_unchecked(of_first) | second.add_unchecked(dealt - of_first)
        }
        _ => {
            let (mut group, mut sums) = (setup.group.at(kind), dealt);
            for counter in counters {
                sums |= counter.add_unchecked(group.eq(0).then(dealt));
                group -= 1;
            }
            sums
        }
    }
}
