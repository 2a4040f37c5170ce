//! An attack, and the harm that it does.

use super::Fight;
use super::fighter::Fighter;
use super::plan::SidePlan;
use super::state::SideState;
use crate::counter::Counter;
use crate::vector::{Lanes, Mask, Width};
use model::spec::{CoverMode, Effect, Tactic};

impl<W: Width> Fight<'_, '_, W> {
    #[inline(always)]
    pub(super) fn attack(&mut self, lanes: Mask<W>, mut target: Fighter<W>) {
        let target = &mut target;
        let (battle, own, enemy, gap) = (self.plan.battle, self.own.plan, self.enemy.plan, self.gap(target));
        let arm = self.draw_weapon(lanes, gap);
        let mut attack = own.arms.dice.at(arm);
        attack.lower(self.own.current.is(Fighter::<W>::SHAKEN), battle.morale.shaken_dice);
        self.own.add_aura(&mut attack, &self.own.current, |aura| aura.attack);
        if self.plan.sneak.is_some() {
            attack.raise(self.surprises(lanes), battle.combat.surprise_dice);
        }
        if let Some((flanks, dice)) = self.own.squads.order(self.own.current.kind(), Tactic::Flank) {
            attack.raise(flanks, dice);
        }
        if let Some((suppresses, dice)) = self.enemy.squads.order(target.kind(), Tactic::Suppress) {
            attack.lower(suppresses, dice);
        }

        let mut defends = target.kind();
        if self.plan.can_melee {
            defends.raise(gap.eq(0), enemy.arms.melee);
        }
        let mut defense = enemy.defense.at(defends);
        defense.lower(target.is(Fighter::<W>::SHAKEN), battle.morale.shaken_dice);
        self.enemy.add_aura(&mut defense, target, |aura| aura.defense);
        self.enemy.squads.add_leader_dice(&mut defense, target.kind(), &enemy.squads.leader_defense);
        if enemy.cover == Some(CoverMode::Dice) {
            defense += self.cover(target);
        }

        if self.has_abilities && (own.abilities.at_attack || enemy.abilities.at_defense) {
            return self.attack_with_abilities(lanes, &{ *target }, arm, [attack, defense]);
        }
        let (attack, defense) = (lanes.then(attack.max(0)), lanes.then(defense.max(0)));
        let mut hits = if own.has.only_coins {
            self.dice.contest_of_coins(attack, defense)
        } else {
            let [attack_dr, defense_dr] = self.drs(target, arm);
            self.dice.contest(attack, defense, [attack_dr, defense_dr.max(2).min(6)])
        };
        if enemy.cover == Some(CoverMode::Successes) {
            hits = hits.max(0) - self.cover(target);
        }
        self.harm(hits.gt(0), target, arm, hits);
    }

    /// Of the attack and of the defense, before modifiers and bounds.
    #[inline(always)]
    pub(super) fn drs(&self, target: &Fighter<W>, arm: Lanes<W>) -> [Lanes<W>; 2] {
        let mut defense = self.own.plan.arms.defense_dr.at(arm);
        if self.enemy.plan.cover == Some(CoverMode::Face) {
            defense -= self.cover(target);
        }
        [self.own.plan.attack_dr.at(self.own.current.kind()), defense]
    }

    /// The bonus of the target's cover, where that counts.
    #[inline(always)]
    pub(super) fn cover(&self, target: &Fighter<W>) -> Lanes<W> {
        let mut covered = self.gap(target).gt(0) & target.is_in_cover();
        for (state, kind) in [(&self.own, self.own.current.kind()), (&self.enemy, target.kind())] {
            if let Some((flanks, _)) = state.squads.order(kind, Tactic::Flank) {
                covered &= !flanks;
            }
        }
        covered.then(self.enemy.plan.squads.cover.at(target.kind()))
    }

    #[inline(always)]
    fn draw_weapon(&mut self, lanes: Mask<W>, gap: Lanes<W>) -> Lanes<W> {
        let (plan, current) = (self.own.plan, &mut self.own.current);
        let mut arm = current.kind();
        if self.plan.can_melee {
            arm.raise(gap.eq(0), plan.arms.melee);
        }
        if plan.has.special {
            let special = lanes & current.uses.gt(0) & gap.le(plan.special_range.at(current.kind()));
            current.uses.lower(special, 1);
            arm.set(special, current.kind() + plan.arms.special);
        }
        arm
    }

    #[inline(always)]
    fn harm(&mut self, lanes: Mask<W>, target: &mut Fighter<W>, arm: Lanes<W>, hits: Lanes<W>) {
        let (own, enemy, per_hit) = (self.own.plan, self.enemy.plan, self.plan.battle.combat.damage_per_hit);
        let mut damage = hits.min(own.arms.most_hits);
        if per_hit != 1 {
            damage = damage * per_hit;
        }
        damage += own.arms.damage.at(arm);
        if let Some((assaults, amount)) = self.own.squads.order(self.own.current.kind(), Tactic::Assault) {
            damage.raise(assaults, amount);
        }
        if enemy.has.soak {
            damage = (damage - enemy.soak.at(target.kind())).max(0);
        }
        let toughness = target.toughness();
        let (dealt, armor) = (lanes.then(damage.min(toughness)), toughness - target.health(enemy));
        target.key -= dealt;
        if enemy.has.separate_armor {
            target.armor = (armor - dealt).max(0);
        }
        let kinds = [self.own.current.kind(), target.kind()];
        credit(self.own, self.enemy, kinds, dealt);

        let down = lanes & dealt.eq(toughness);
        if own.has.effects {
            let effect = (lanes & hits.ge(own.arms.effect_hits.at(arm))).then(own.arms.effect.at(arm));
            target.inflict(effect);
        }
        let broken = self.wound(target, lanes & !down, dealt - armor);
        target.leave(down, broken);
        self.enemy.lose(target.place, target.kind(), down | broken, down, self.clock);
        if self.enemy.units.is_alone() {
            let current = &mut self.enemy.current;
            (current.key, current.status, current.armor) = (target.key, target.status, target.armor);
        } else {
            self.enemy.put(target, lanes);
        }
    }
}

impl<W: Width> Fighter<W> {
    /// `effects` holds an [`Effect`] in each lane.
    #[inline(always)]
    pub(super) fn inflict(&mut self, effects: Lanes<W>) {
        for &effect in Effect::ALL {
            let condition = match effect {
                Effect::None => continue,
                Effect::Stun => Self::STUNNED,
                Effect::Bleed => Self::BLEEDING,
            };
            self.add_condition(condition, effects.eq(effect as i32));
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// Puts back a unit that has changed. It may be the current one.
    #[inline(always)]
    pub(super) fn put(&mut self, target: &Fighter<W>, lanes: Mask<W>) {
        self.units.put(target, lanes);
        let is_current = lanes & target.place.eq(self.current.place);
        self.current.key.set(is_current, target.key);
        self.current.status.set(is_current, target.status);
        if self.plan.has.separate_armor {
            self.current.armor.set(is_current, target.armor);
        }
    }
}

/// Counts damage for the groups of the unit that deals it and of the one that takes it, given their kinds.
#[inline(always)]
pub(super) fn credit<W: Width>(
    from: &mut SideState<W>,
    to: &mut SideState<W>,
    kinds: [Lanes<W>; 2],
    dealt: Lanes<W>,
) {
    let sums = add_by_group(&mut from.damage, from.plan, kinds[0], dealt)
        | add_by_group(&mut to.damage_taken, to.plan, kinds[1], dealt);
    if sums.lt(0).any() {
        std::hint::cold_path();
        for counter in from.damage.iter_mut().chain(&mut to.damage_taken) {
            counter.carry();
        }
    }
}

/// The result is negative where a counter needs a carry.
#[inline(always)]
fn add_by_group<W: Width>(
    counters: &mut [Counter<W>],
    plan: &SidePlan,
    kind: Lanes<W>,
    dealt: Lanes<W>,
) -> Lanes<W> {
    match counters {
        [] => dealt,
        [only] => only.add_unchecked(dealt),
        [first, second] => {
            let of_first = plan.group.at(kind).eq(0).then(dealt);
            first.add_unchecked(of_first) | second.add_unchecked(dealt - of_first)
        }
        _ => {
            let (mut group, mut sums) = (plan.group.at(kind), dealt);
            for counter in counters {
                sums |= counter.add_unchecked(group.eq(0).then(dealt));
                group -= 1;
            }
            sums
        }
    }
}
