//! What a trigger or an action does, and how conditions begin and end.

use super::evaluate::Scene;
use super::formula::Formula;
use super::marks::MarkSet;
use super::program::{Effect, Entry, MOST_EFFECTS, Roll};
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::spec::{To, Until};

/// An entry's effects, with their amounts worked out.
struct Gift<'e, W: Width> {
    effects: &'e [(Effect, Formula)],
    amounts: [Lanes<W>; MOST_EFFECTS],
    /// The kind of the unit that gives them.
    giver: Lanes<W>,
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Spends an entry's use, and plays its effects.
    #[simd]
    #[inline(never)]
    pub(super) fn perform(&mut self, mut lanes: Mask<W>, entry: &Entry, scene: &mut Scene<W>) {
        for limit in &entry.limits {
            self.own.slots.add(lanes, scene.holder.place, &limit.slot, 1);
        }
        self.own.counted[entry.source.label].add(lanes.then(1));
        if let Some(item) = entry.source.item {
            self.own.item_uses[item].add(lanes.then(1));
        }
        if let Some(roll) = &entry.roll {
            lanes = self.roll_for(lanes, roll, scene);
        }
        if !entry.effects.is_empty() && lanes.any() {
            self.give(lanes, entry, scene);
        }
        if let (true, Some(other)) = (entry.attack, &mut scene.other) {
            let is_near = self.gap(scene.holder, other).le(self.own.reach(scene.holder));
            lanes &= scene.holder.fights() & other.fights() & is_near;
            if !scene.is_ally && lanes.any() {
                self.attack(lanes, scene.holder, other);
            }
        }
    }

    /// Gives the lanes in which the successes of an entry's roll are enough.
    #[inline(always)]
    fn roll_for(&mut self, lanes: Mask<W>, roll: &Roll, scene: &Scene<W>) -> Mask<W> {
        let pool = lanes.then(self.value(lanes, &roll.pool, scene).max(0));
        let against = lanes.then(self.value(lanes, &roll.against, scene).max(0));
        let dr = self.value(lanes, &roll.dr, scene).max(2).min(6);
        let need = self.value(lanes, &roll.need, scene).max(1);
        self.clock.successes = self.dice.contest(pool, against, [dr, dr]).max(0).min(roll.most_successes);
        lanes & self.clock.successes.ge(need)
    }

    #[inline(always)]
    fn give(&mut self, lanes: Mask<W>, entry: &Entry, scene: &mut Scene<W>) {
        let giver = scene.holder.kind();
        let mut gift = Gift { effects: &entry.effects, amounts: [giver; MOST_EFFECTS], giver };
        for (amount, (_, formula)) in gift.amounts.iter_mut().zip(&entry.effects) {
            *amount = self.value(lanes, formula, scene).max(0);
        }
        match (entry.to, &mut scene.other) {
            (To::Holder, _) | (To::Other, None) => self.receive(lanes, scene.holder, &gift, false),
            (To::Other, Some(other)) => {
                self.towards(scene.is_ally).receive(lanes, other, &gift, !scene.is_ally)
            }
            (To::Allies | To::Enemies, _) => {
                let is_ally = entry.to == To::Allies;
                let mut fight = self.towards(is_ally);
                for row in 0..fight.own.units.len() {
                    let mut who = fight.own.row(row);
                    let is_near = fight.apart(scene.holder, &who, is_ally).le(entry.radius);
                    let lanes = lanes & who.fights() & is_near & who.place.ne(scene.holder.place);
                    if lanes.any() {
                        fight.receive(lanes, &mut who, &gift, !is_ally);
                    }
                }
            }
        }
        // A unit is its own ally, and so may be in a scene twice.
        if entry.spreads || scene.is_ally && scene.other.is_some() {
            self.own.refresh(lanes, scene.holder);
            if let Some(other) = &mut scene.other {
                self.towards(scene.is_ally).own.refresh(lanes, other);
            }
        }
    }

    /// Gives a unit the effects in their order, for as long as it is in the fight.
    #[simd]
    #[inline(never)]
    fn receive(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, gift: &Gift<W>, is_from_enemy: bool) {
        let (plan, kind) = (self.own.plan, who.kind());
        let (zero, none) = (Lanes::splat(lanes.width(), 0), Mask::none(lanes.width()));
        let mut has_changed = false;
        for (&(effect, _), &amount) in gift.effects.iter().zip(&gift.amounts) {
            let lanes = lanes & who.fights();
            match effect {
                Effect::Damage | Effect::Wound => {
                    let (at_armor, at_health) = match effect {
                        Effect::Damage => ((amount - plan.soak.at(kind)).max(0), zero),
                        _ => (zero, amount),
                    };
                    let harm = who.take(plan, lanes & who.health(plan).gt(0), at_armor, at_health);
                    if is_from_enemy {
                        self.credit(gift.giver, kind, harm.dealt);
                    }
                    let down = self.fall(harm.falls, who);
                    if down.any() {
                        self.leave(who, down, none);
                    }
                }
                Effect::Heal => who.heal(plan, lanes, amount),
                Effect::Armor if plan.has.separate_armor => {
                    let regained = lanes.then(amount.min(plan.armor.at(kind) - who.armor));
                    who.armor += regained;
                    who.key += regained;
                }
                Effect::Armor => {}
                Effect::Remove(conditions) => {
                    self.own.unmark(lanes, who, conditions.marks);
                    who.remove_condition(Fighter::<W>::status_bits(conditions.status), lanes);
                }
                Effect::Apply(conditions) => {
                    self.own.start_conditions(lanes, who, conditions.marks);
                    who.add_condition(Fighter::<W>::status_bits(conditions.status), lanes);
                }
                Effect::Morale => {
                    let Some(morale) = &plan.morale else { continue };
                    let dr = morale.forced_dr.at(amount.max(2).min(6));
                    let breaks = self.check_morale(lanes & morale.rally_dr.at(kind).gt(0), who, dr);
                    if breaks.any() {
                        let has_no_health = who.health(plan).eq(0);
                        self.leave(who, breaks & has_no_health, breaks & !has_no_health);
                    }
                }
                Effect::Actions => self.clock.actions.raise(lanes & who.place.eq(self.clock.actor), amount),
            }
            has_changed |= !matches!(effect, Effect::Remove(it) | Effect::Apply(it) if it.status == 0);
        }
        if has_changed {
            self.own.put(who, lanes);
        }
    }
}

impl<W: Width> SideState<'_, W> {
    #[inline(always)]
    fn start_conditions(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, marks: MarkSet) {
        self.mark(lanes, who, marks);
        for timer in self.plan.abilities.timers.iter().filter(|timer| timer.mark & marks != 0) {
            self.slots.set(lanes, who.place, &timer.slot, Lanes::splat(lanes.width(), timer.turns));
        }
    }

    /// As a unit's turn begins.
    #[inline(always)]
    pub fn let_time_pass(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) {
        self.unmark(lanes, who, self.plan.marks.moved | self.plan.marks.until[Until::Turn as usize]);
        for timer in &self.plan.abilities.timers {
            self.slots.add(lanes & who.marks.has(timer.mark), who.place, &timer.slot, -1);
        }
    }

    /// As the current unit's turn ends.
    #[simd]
    #[inline(never)]
    pub fn end_timed_conditions(&mut self, lanes: Mask<W>) {
        let mut who = self.current;
        for timer in &self.plan.abilities.timers {
            let lanes = lanes & who.marks.has(timer.mark);
            if lanes.any() {
                self.unmark(lanes & self.slots.get(who.place, &timer.slot).eq(0), &mut who, timer.mark);
            }
        }
    }
}
