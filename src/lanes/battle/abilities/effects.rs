//! What a trigger or an action does, and how conditions begin and end.

use super::evaluate::{Scene, view};
use super::program::{Amount, Effects, Entry, Roll};
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use ledger::heat::Layer;
use model::spec::{To, Until};
use smallvec::SmallVec;

/// An entry's effects, as they are given to each recipient.
struct Gift<'e, W: Width> {
    effects: &'e Effects,
    /// Only those that the entry has are worked out.
    amounts: [Lanes<W>; Amount::COUNT],
    /// Those of `add`, and then of `set`.
    counts: SmallVec<[Lanes<W>; 2]>,
    /// The kind and the place of the unit that gives them, and whether that is an enemy.
    giver: Lanes<W>,
    place: Lanes<W>,
    is_from_enemy: bool,
}

impl<W: Width> Gift<'_, W> {
    #[inline(always)]
    fn amount(&self, amount: Amount) -> Option<Lanes<W>> {
        self.effects.amounts[amount as usize].as_ref().map(|_| self.amounts[amount as usize])
    }
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Spends an entry's use, and plays its effects.
    #[inline(always)]
    pub(super) fn perform(&mut self, lanes: Mask<W>, entry: &Entry, scene: &mut Scene<W>) {
        for limit in &entry.limits {
            self.own.slots.add(lanes, scene.holder.place, &limit.slot, 1);
        }
        self.own.totals.counted[entry.source.label].add(lanes.then(1));
        if let Some(item) = entry.source.item {
            self.own.totals.item_uses[item].add(lanes.then(1));
        }
        self.spend(lanes, &entry.source.spend, scene);
        match (entry.only_marks, entry.to, &mut scene.other) {
            (true, To::Holder, other) if !scene.is_ally || other.is_none() => {
                self.own.change_conditions(lanes, scene.holder, &entry.effects)
            }
            (true, To::Other, Some(other)) if !scene.is_ally => {
                self.enemy.change_conditions(lanes & other.fights(), other, &entry.effects)
            }
            _ => self.play_effects(lanes, entry, scene),
        }
    }

    #[simd]
    fn play_effects(&mut self, mut lanes: Mask<W>, entry: &Entry, scene: &mut Scene<W>) {
        if let Some(roll) = &entry.roll {
            lanes = self.roll_for(lanes, roll, scene);
        }
        if !entry.effects.is_empty && lanes.any() {
            self.give(lanes, entry, scene);
        }
        if let Some(kind) = entry.summon {
            self.summon(lanes & scene.holder.fights(), scene.holder, kind);
        }
        if let (true, Some(other)) = (entry.attack, &mut scene.other) {
            let reach = view!(self, scene.holder, scene.holder, true, None).reach::<RICH>();
            let lanes =
                lanes & scene.holder.fights() & other.fights() & self.own.gap(scene.holder, other).le(reach);
            let lanes = self.own.in_sight(lanes, scene.holder, other);
            if !scene.is_ally && lanes.any() {
                self.attack(lanes, scene.holder, other);
            }
        }
        if entry.intercept {
            self.clock.intercepted |= lanes & scene.holder.fights();
        }
    }

    /// Gives the lanes in which the successes of an entry's roll are enough.
    #[inline(always)]
    fn roll_for(&mut self, lanes: Mask<W>, roll: &Roll, scene: &Scene<W>) -> Mask<W> {
        let pool = lanes.then(view!(self, scene).value(lanes, &roll.pool).max(0));
        let against = lanes.then(view!(self, scene).value(lanes, &roll.against).max(0));
        let dr = view!(self, scene).value(lanes, &roll.dr).max(2).min(6);
        let need = view!(self, scene).value(lanes, &roll.need).max(1);
        self.clock.successes = self.dice.contest(pool, against, [dr, dr]).max(0).min(roll.most_successes);
        lanes & self.clock.successes.ge(need)
    }

    #[inline(always)]
    fn give(&mut self, lanes: Mask<W>, entry: &Entry, scene: &mut Scene<W>) {
        let to_ally = entry.to != To::Enemies && (entry.to != To::Other || scene.is_ally);
        let (giver, place, effects) = (scene.holder.kind(), scene.holder.place, &entry.effects);
        let mut gift = Gift {
            effects,
            amounts: [giver; _],
            counts: SmallVec::new(),
            giver,
            place,
            is_from_enemy: !to_ally,
        };
        for (index, formula) in effects.amounts.iter().enumerate() {
            if let Some(formula) = formula {
                let amount = view!(self, scene).value(lanes, formula);
                gift.amounts[index] = if index == Amount::Push as usize { amount } else { amount.max(0) };
            }
        }
        for (_, formula) in effects.add.iter().chain(&effects.set) {
            gift.counts.push(view!(self, scene).value(lanes, formula));
        }
        if let (true, Some(other), Some(heal)) = (entry.revives, &mut scene.other, gift.amount(Amount::Heal))
        {
            self.get_up(lanes & heal.gt(0), other);
        }
        let (chains, is_area, mut reached) =
            (self.clock.chains, entry.to.is_area(), Mask::none(lanes.width()));
        let (mut fight, center) = (self.towards(to_ally), scene.holder.copy(None));
        if is_area {
            for row in 0..fight.own.units.len() {
                let who = &fight.own.rows()[row];
                let mut lanes =
                    lanes & who.fights() & fight.own.apart(&center, who, to_ally).le(entry.radius);
                if entry.to != To::Side {
                    lanes &= who.place.ne(place);
                }
                if entry.harms {
                    lanes = fight.own.in_sight(lanes, &center, who);
                }
                if lanes.any() {
                    reached |= lanes;
                    fight.receive(lanes, &mut who.copy(Some(row)), &gift);
                }
            }
        } else {
            let who = scene.other.as_deref_mut().filter(|_| entry.to == To::Other).unwrap_or(scene.holder);
            reached = lanes & who.fights();
            fight.receive(reached, who, &gift);
        }
        if !gift.counts.is_empty() {
            let anybody = fight.own.current.copy(None);
            fight.own.change_counters(reached, &anybody, effects, &gift.counts, true);
        }
        // A unit is its own ally, and so may be in a scene twice.
        let has_spread = self.clock.chains != chains || scene.is_ally && scene.other.is_some();
        if has_spread || entry.to == To::Side {
            self.own.refresh(lanes, scene.holder);
        }
        if let (true, Some(other)) = (has_spread || is_area, &mut scene.other) {
            self.towards(scene.is_ally).own.refresh(lanes, other);
        }
    }

    /// Gives a unit that is in the fight the effects in their order, for as long as it stays there.
    #[simd]
    fn receive(&mut self, all: Mask<W>, who: &mut Fighter<W>, gift: &Gift<W>) {
        let (setup, kind, effects, mut lanes) = (self.own.setup, who.kind(), gift.effects, all);
        for harm in [Amount::Damage, Amount::Wound] {
            let Some(amount) = gift.amount(harm) else { continue };
            let zero = Lanes::splat(lanes.width(), 0);
            let (at_armor, at_health) = if harm == Amount::Damage {
                ((amount - setup.soak.at(kind)).max(0), zero)
            } else {
                (zero, amount)
            };
            let harm = who.take(setup, lanes & who.health(setup).gt(0), at_armor, at_health);
            if gift.is_from_enemy {
                self.credit(gift.giver, kind, harm.dealt);
                if self.own.map().is_some() {
                    let giver = self.giver(lanes, gift);
                    self.enemy.add_heat(Layer::Damage, &giver, harm.dealt);
                }
            }
            if harm.falls.any() {
                let down = self.fall(harm.falls, who);
                self.leave(who, down, Mask::none(lanes.width()));
                lanes &= who.fights();
            }
        }
        if let Some(health) = gift.amount(Amount::Heal) {
            who.heal(setup, lanes, health);
        }
        if let (Some(armor), true) = (gift.amount(Amount::Armor), setup.has.separate_armor) {
            let regained = lanes.then(armor.min(setup.armor.at(kind) - who.armor));
            who.armor += regained;
            who.key += regained;
        }
        self.own.change_conditions(lanes, who, effects);
        if effects.remove.status | effects.apply.status != 0 {
            who.remove_condition(Fighter::<W>::status_bits(effects.remove.status), lanes);
            who.add_condition(Fighter::<W>::status_bits(effects.apply.status), lanes);
        }
        if !gift.counts.is_empty() {
            self.own.change_counters(lanes, who, effects, &gift.counts, false);
        }
        if effects.needs_giver {
            let giver = self.giver(lanes, gift);
            self.own.note_giver(lanes, who, effects.apply.marks, &giver);
            if let Some(paces) = gift.amount(Amount::Push) {
                self.push(lanes, who, &giver, gift.is_from_enemy, paces);
            }
        }
        if let (Some(dr), Some(morale)) = (gift.amount(Amount::Morale), &setup.morale) {
            let dr = morale.forced_dr.at(dr.max(2).min(6));
            let breaks = self.check_morale(lanes & morale.rally_dr.at(kind).gt(0), who, dr);
            if breaks.any() {
                // One that breaks while it fires its `down` triggers is down.
                let has_no_health = who.health(setup).eq(0);
                self.leave(who, breaks & has_no_health, breaks & !has_no_health);
            }
        }
        if let Some(actions) = gift.amount(Amount::Actions) {
            self.clock.actions.raise(lanes & who.place.eq(self.clock.actor), actions);
        }
        self.own.put(who, all);
    }

    /// As it is by now.
    #[inline(always)]
    fn giver(&mut self, lanes: Mask<W>, gift: &Gift<W>) -> Fighter<W> {
        let mut giver = Fighter { place: gift.place, ..Fighter::blank(lanes.width()) };
        self.towards(!gift.is_from_enemy).own.refresh(lanes, &mut giver);
        giver
    }
}

impl<W: Width> SideState<'_, W> {
    /// Ends and starts the scenario's own conditions.
    #[inline(always)]
    fn change_conditions(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, effects: &Effects) {
        self.mark(lanes, who, effects.remove.marks, effects.apply.marks);
        for timer in self.setup.abilities.timers.iter().filter(|timer| timer.mark & effects.apply.marks != 0)
        {
            self.slots.set(lanes, who.place, &timer.slot, Lanes::splat(lanes.width(), timer.turns));
        }
    }

    /// As a unit's turn begins.
    #[inline(always)]
    pub fn let_time_pass(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) {
        self.unmark(lanes, who, self.setup.marks.moved | self.setup.marks.until[Until::Turn as usize]);
        if let Some(paces) = &self.setup.memory.paces {
            self.slots.set(lanes, who.place, paces, Lanes::splat(lanes.width(), 0));
        }
        for timer in &self.setup.abilities.timers {
            let lanes = lanes & who.marks.has(timer.mark);
            if lanes.any() {
                self.slots.add(lanes, who.place, &timer.slot, -1);
            }
        }
    }

    /// As the current unit's turn ends.
    #[simd]
    pub fn end_timed_conditions(&mut self, lanes: Mask<W>) {
        let mut who = self.current.copy(None);
        for timer in &self.setup.abilities.timers {
            let lanes = lanes & who.marks.has(timer.mark);
            if lanes.any() {
                self.unmark(lanes & self.slots.get(who.place, &timer.slot).eq(0), &mut who, timer.mark);
            }
        }
    }
}
