//! An attack, and the harm that it does.

use super::Fight;
use super::state::{Fighter, Force};
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::spec::{CoverMode, Effect, Tactic};
use fearless_simd_macros::simd;

impl<W: Width> Fight<'_, '_, W> {
    #[simd]
    pub(super) fn attack(&mut self, lanes: Mask<W>, target: Fighter<W>) {
        let (battle, own, enemy, gap) = (self.plan.battle, self.own.plan, self.enemy.plan, self.gap(&target));
        let (arm, up) = (self.draw_weapon(lanes, gap), self.own.up);
        let mut attack = own.arms.dice.at(arm) + self.own.aura(&up, |aura| aura.attack);
        if self.plan.sneak.is_some() {
            attack.raise(self.surprises(lanes), battle.combat.surprise_dice);
        }
        let mut covered = gap.gt(0) & target.is_in_cover();
        if let Some((flanks, dice)) = self.own.order(Tactic::Flank) {
            attack.raise(flanks, dice);
            covered &= !flanks;
        }
        if let Some((flanks, _)) = self.enemy.order(Tactic::Flank) {
            covered &= !flanks;
        }
        if let Some((suppresses, dice)) = self.enemy.order(Tactic::Suppress) {
            attack.lower(suppresses, dice);
        }
        attack.lower(up.is(Fighter::<W>::SHAKEN), battle.morale.shaken_dice);

        let (cover, mut defends) = (covered.then(enemy.side.squad.cover), target.kind());
        if self.plan.can_melee {
            defends.raise(gap.eq(0), enemy.arms.melee);
        }
        let mut defense = enemy.defense.at(defends) + self.enemy.aura(&target, |aura| aura.defense);
        defense += self.enemy.leader_dice(&target, |leader| leader.defense_dice);
        if battle.cover_mode == CoverMode::Dice {
            defense += cover;
        }
        defense.lower(target.is(Fighter::<W>::SHAKEN), battle.morale.shaken_dice);

        let (attack, defense) = (lanes.then(attack.max(0)), lanes.then(defense.max(0)));
        let mut hits = if own.has.only_coins {
            self.dice.contest_of_coins(attack, defense)
        } else {
            let mut dr = own.arms.defense_dr.at(arm);
            if battle.cover_mode == CoverMode::Face {
                dr -= cover;
            }
            self.dice.contest(attack, defense, [own.attack_dr.at(up.kind()), dr.max(2).min(6)])
        };
        if battle.cover_mode == CoverMode::Successes {
            hits = hits.max(0) - cover;
        }
        self.harm(hits.gt(0), target, arm, hits);
    }

    #[inline(always)]
    fn draw_weapon(&mut self, lanes: Mask<W>, gap: Lanes<W>) -> Lanes<W> {
        let (plan, up) = (self.own.plan, &mut self.own.up);
        let mut arm = up.kind();
        if self.plan.can_melee {
            arm.raise(gap.eq(0), plan.arms.melee);
        }
        if plan.has.special {
            let special = lanes & up.uses.gt(0) & gap.le(plan.special_range.at(up.kind()));
            up.uses.lower(special, 1);
            arm.set(special, up.kind() + plan.arms.special);
        }
        arm
    }

    #[simd]
    fn harm(&mut self, lanes: Mask<W>, mut target: Fighter<W>, arm: Lanes<W>, hits: Lanes<W>) {
        let (own, enemy, per_hit) = (self.own.plan, self.enemy.plan, self.plan.battle.combat.damage_per_hit);
        let mut damage = hits.min(own.arms.most_hits);
        if per_hit != 1 {
            damage = damage * per_hit;
        }
        damage += own.arms.damage.at(arm);
        if let Some((assaults, amount)) = self.own.order(Tactic::Assault) {
            damage.raise(assaults, amount);
        }
        if enemy.has.soak {
            damage = (damage - enemy.soak.at(target.kind())).max(0);
        }
        let toughness = target.toughness();
        let (dealt, armor) = (lanes.then(damage.min(toughness)), toughness - target.health(enemy));
        target.key -= dealt;
        target.armor = (armor - dealt).max(0);
        self.own.credit(dealt);

        let down = lanes & dealt.eq(toughness);
        if own.has.effects {
            let effect = (lanes & hits.ge(own.arms.effect_hits.at(arm))).then(own.arms.effect.at(arm));
            target.suffer(Fighter::<W>::STUNNED, effect.eq(Effect::Stun as i32));
            target.suffer(Fighter::<W>::BLEEDING, effect.eq(Effect::Bleed as i32));
        }
        let broken = self.wound(&mut target, lanes & !down, dealt - armor);
        self.enemy.leave(&mut target, down, broken, self.clock);
        self.enemy.put(&target, lanes);
    }
}

impl<W: Width> Force<'_, W> {
    /// The lanes in which the squad is under this order, and its dice or damage.
    #[inline(always)]
    fn order(&self, tactic: Tactic) -> Option<(Mask<W>, i32)> {
        Some((self.squad.order_holds, self.plan.order(tactic)?))
    }

    /// Counts damage for the group of the unit that is up.
    #[inline(always)]
    fn credit(&mut self, dealt: Lanes<W>) {
        let group = self.plan.group.at(self.up.kind());
        for (index, counter) in (0..).zip(&mut self.damage) {
            counter.add(group.eq(index).then(dealt));
        }
    }

    /// Puts a unit back after an attack on it. It may be the one that is up.
    #[inline(always)]
    fn put(&mut self, target: &Fighter<W>, lanes: Mask<W>) {
        self.ranks.put(target, lanes);
        let is_up = lanes & target.row.eq(self.up.row);
        self.up.key.set(is_up, target.key);
        self.up.status.set(is_up, target.status);
        if self.plan.has.separate_armor {
            self.up.armor.set(is_up, target.armor);
        }
    }
}
