//! Triggers and their effects, harm and morale in a scene. `who` is an index into its parties.

use super::program::{Effect, MOST_EFFECTS, Roll, Trigger, marks};
use super::scene::{ACTOR, Scene};
use crate::battle::attack::credit;
use crate::battle::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::spec::{Occasion, On};

impl<W: Width> Scene<'_, '_, W> {
    /// Fires the triggers of a unit's items, and of the conditions that have these marks.
    #[inline(always)]
    pub fn fire(&mut self, lanes: Mask<W>, who: usize, on: On, marks: Lanes<W>) {
        let program = self.parties[who].program;
        if let triggers @ [_, ..] = &program.triggers[on as usize][..] {
            self.fire_each(lanes, who, triggers, marks);
        }
    }

    #[simd]
    fn fire_each(&mut self, lanes: Mask<W>, who: usize, triggers: &[Trigger], marks: Lanes<W>) {
        for trigger in triggers {
            let party = &self.parties[who];
            let mut lanes = self.has_source(lanes & party.fights, who, &trigger.source, marks);
            if !lanes.any() {
                continue;
            }
            for &(slot, most) in &trigger.limits {
                lanes &= party.side.memory.get(party.unit.place, slot).lt(most);
            }
            lanes = self.holds(lanes, who, &trigger.source);
            if lanes.any() {
                self.perform(lanes, who, trigger);
            }
        }
    }

    /// Spends a trigger's use, and plays its effects.
    #[inline(always)]
    fn perform(&mut self, mut lanes: Mask<W>, who: usize, trigger: &Trigger) {
        let (place, memory) = (self.parties[who].unit.place, &mut self.parties[who].side.memory);
        for &(slot, _) in &trigger.limits {
            memory.add(lanes, place, slot, 1);
        }
        memory.counted[trigger.source.label].add(lanes.then(1));
        if let Some(item) = trigger.source.item {
            memory.item_uses[item].add(lanes.then(1));
        }
        if let Some(roll) = &trigger.roll {
            lanes = self.roll(lanes, who, roll);
        }
        let mut amounts = [Lanes::splat(lanes.width(), 0); MOST_EFFECTS];
        for (amount, (_, formula)) in amounts.iter_mut().zip(&trigger.effects) {
            *amount = self.value(lanes, who, formula).max(0);
        }
        let recipient = who ^ usize::from(trigger.to_other);
        for (amount, (effect, _)) in amounts.iter().zip(&trigger.effects) {
            self.receive(
                lanes & self.parties[recipient].fights,
                recipient,
                *effect,
                *amount,
                trigger.to_other,
            );
        }
    }

    /// Gives the lanes in which its successes are enough.
    #[simd]
    fn roll(&mut self, lanes: Mask<W>, who: usize, roll: &Roll) -> Mask<W> {
        let pool = lanes.then(self.value(lanes, who, &roll.pool).max(0));
        let against = lanes.then(self.value(lanes, who, &roll.against).max(0));
        let dr = self.value(lanes, who, &roll.dr).max(2).min(6);
        let need = self.value(lanes, who, &roll.need).max(1);
        self.successes = self.dice.contest(pool, against, [dr, dr]).max(0).min(roll.most_successes);
        lanes & self.successes.ge(need)
    }

    #[inline(always)]
    fn receive(&mut self, lanes: Mask<W>, who: usize, effect: Effect, amount: Lanes<W>, from_enemy: bool) {
        let party = &mut self.parties[who];
        let (plan, kind, zero) = (party.side.plan, party.kind, Lanes::splat(lanes.width(), 0));
        match effect {
            Effect::Damage | Effect::Wound => {
                let parts = match effect {
                    Effect::Damage => [(amount - plan.soak.at(kind)).max(0), zero],
                    _ => [zero, amount],
                };
                let lanes = lanes & party.health.gt(0);
                self.harm(lanes, who, parts, from_enemy);
            }
            Effect::Heal => {
                party.health.raise(lanes, amount.min(plan.health.at(kind) - party.health));
                party.has_changed |= lanes;
            }
            Effect::Armor => {
                party.unit.armor.raise(lanes, amount.min(plan.armor.at(kind) - party.unit.armor));
                party.has_changed |= lanes;
            }
            Effect::Remove(conditions) => {
                party.unmark(lanes, marks(conditions));
                party.unit.remove_condition(Fighter::<W>::status_bits(conditions), lanes);
                party.has_changed |= lanes;
            }
            Effect::Apply(conditions) => {
                party.marks |= lanes.then(marks(conditions));
                party.unit.add_condition(Fighter::<W>::status_bits(conditions), lanes);
                party.has_changed |= lanes;
                for timer in &party.program.timers {
                    if timer.mark & marks(conditions) != 0 {
                        party.side.memory.set(lanes, party.unit.place, timer.slot, zero + timer.turns);
                    }
                }
            }
            Effect::Morale => {
                let Some(morale) = &plan.morale else { return };
                let dr = morale.forced_dr.at(amount.max(2).min(6));
                self.check_morale(lanes & morale.rally_dr.at(kind).gt(0), who, dr);
            }
            Effect::Actions if who == ACTOR && self.is_acting => self.clock.actions.raise(lanes, amount),
            Effect::Actions => {}
        }
    }

    /// Deals damage that meets ablative armor and damage that does not, to a unit that has health. Gives the
    /// armor and the health removed.
    #[simd]
    pub fn harm(
        &mut self,
        lanes: Mask<W>,
        who: usize,
        parts: [Lanes<W>; 2],
        by_enemy: bool,
    ) -> [Lanes<W>; 2] {
        let ([at_armor, at_health], party) = (parts, &mut self.parties[who]);
        let armor = lanes.then(at_armor.min(party.unit.armor));
        let health = lanes.then((at_armor - armor + at_health).min(party.health));
        party.unit.armor -= armor;
        party.health -= health;
        party.has_changed |= lanes;
        let falls = lanes & party.health.eq(0);
        if by_enemy {
            let [actor, target] = &mut self.parties;
            let (from, to) = if who == ACTOR { (target, actor) } else { (actor, target) };
            credit(from.side, to.side, [from.kind, to.kind], armor + health);
        }
        if falls.any() {
            if !self.is_falling {
                self.is_falling = true;
                self.fire(falls, who, On::Down, self.parties[who].marks);
                self.is_falling = false;
            }
            let down = falls & self.parties[who].health.eq(0);
            self.leave(down, who, down);
        }
        [armor, health]
    }

    /// `dr` is the offset of a DR.
    #[simd]
    pub fn check_morale(&mut self, lanes: Mask<W>, who: usize, dr: Lanes<W>) {
        let plan = self.parties[who].side.plan;
        let (Some(morale), true) = (&plan.morale, lanes.any()) else { return };
        let [added, ..] = self.modify(lanes, who, Occasion::Morale, lanes).amounts;
        let party = &mut self.parties[who];
        let [fails, breaks] = party.side.check_morale(morale, &party.unit, lanes, dr, added, self.dice);
        party.unit.set_shaken(lanes, fails);
        party.has_changed |= lanes;
        if breaks.any() {
            self.leave(breaks, who, Mask::none(lanes.width()));
        }
    }

    /// One that broke at 0 health leaves a second time, as down.
    #[simd]
    fn leave(&mut self, lanes: Mask<W>, who: usize, down: Mask<W>) {
        let party = &mut self.parties[who];
        party.side.lose(party.unit.place, party.kind, lanes & party.fights, down, self.clock);
        party.fights &= !lanes;
        party.is_down |= down;
        party.has_changed |= lanes;
    }
}
