//! An attack.

use super::event::{Event, total};
use super::fight::{Fight, Table, when};
use super::formula::Scene;
use super::state::Fate;
use crate::model::scenario::{Arm, BLEEDING, Pool, STUNNED, Weapon};
use crate::model::spec::{Adjustment, CoverMode, Effect, Occasion, On, Tactic, Until};
use smallvec::SmallVec;

impl<T: Table> Fight<'_, T> {
    /// Most attacks are one plain weapon on the line. They are compiled apart, without all that they lack.
    #[inline(always)]
    pub(super) fn attack(&mut self, who: usize, target: usize, arm: Arm) {
        let (unit, defender) = (self.unit(who), self.unit(target));
        let has_abilities = unit.abilities.is_some() | defender.abilities.is_some();
        let is_open = self.state.hiding.is_none() & self.battle.field.map().is_none();
        if !has_abilities
            && is_open
            && !matches!(arm, Arm::Special(_))
            && unit.weapon(arm).further_targets == 0
        {
            self.roll_attack(who, target, arm, unit.weapon(arm), 0, Default::default());
        } else {
            self.attack_with_all_rules(who, target, arm);
        }
    }

    /// Uses a weapon on a target, and on its further targets.
    #[inline(never)]
    pub(super) fn attack_with_all_rules(&mut self, who: usize, target: usize, arm: Arm) {
        let weapon = self.unit(who).weapon(arm);
        if let Arm::Special(slot) = arm {
            self.state.uses[(who, slot.into())] += 1;
        }
        if weapon.further_targets == 0 {
            self.strike(who, target, arm, weapon);
        } else {
            self.blast(who, target, arm, weapon);
        }
    }

    #[inline(never)]
    fn blast(&mut self, who: usize, target: usize, arm: Arm, weapon: &Weapon) {
        let (view, first) = (self.view(), self.fighter(target));
        let near =
            self.state.in_the_fight(first.side()).filter(|(_, it)| view.is_within(first, it, weapon.radius));
        let mut targets: SmallVec<[(bool, i32, u16, usize); 16]> =
            near.map(|(enemy, it)| (enemy != target, view.gap(first, it), it.rank, enemy)).collect();
        targets.sort_unstable();
        for (.., target) in targets.into_iter().take(1 + weapon.further_targets as usize) {
            if self.fighter(who).fights() && self.fighter(target).fights() {
                self.strike(who, target, arm, weapon);
            }
        }
    }

    /// One attack on one target, with the triggers of the sources that the two had when it began.
    #[inline(never)]
    fn strike(&mut self, who: usize, target: usize, arm: Arm, weapon: &Weapon) {
        let (own, other) = (Scene::facing(who, target), Scene::facing(target, who));
        let conditions = (self.fighter(who).conditions, self.fighter(target).conditions);
        let modifiers =
            [self.modify(Occasion::Attack, own, Some(arm)), self.modify(Occasion::Defense, other, None)];
        let surprise = when(self.surprises(who), self.battle.combat.surprise_dice);
        let (hits, dealt) = self.roll_attack(who, target, arm, weapon, surprise, modifiers);
        let (own, other) = (Scene { hits, dealt, ..own }, Scene { hits, dealt, ..other });
        let killed = self.fighter(target).fate == Fate::Down;
        self.fire(if hits > 0 { On::Hit } else { On::Miss }, own, conditions.0, Some(arm));
        if killed {
            self.fire(On::Kill, own, conditions.0, Some(arm));
        }
        self.fire(if hits > 0 { On::Struck } else { On::Evaded }, other, conditions.1, None);
    }

    /// Gives the hits, and the armor and health that they removed.
    #[inline(always)]
    fn roll_attack(
        &mut self,
        who: usize,
        target: usize,
        arm: Arm,
        weapon: &Weapon,
        surprise: i32,
        modifiers: [Adjustment<i32>; 2],
    ) -> (i32, i32) {
        let (view, unit, defender, [own, other]) =
            (self.view(), self.unit(who), self.unit(target), modifiers);
        let gap = view.gap(view.fighter(who), view.fighter(target));
        let attack = [
            ("attack", weapon.pool.unwrap_or(unit.attack.dice)),
            ("weapon", weapon.dice),
            ("aura", view.fighter(who).support.aura[0].into()),
            ("surprise", surprise),
            ("flank", view.flank_dice(who, target)),
            ("suppressed", -view.order(target, Tactic::Suppress).unwrap_or(0)),
            ("shaken", -view.shaken_dice(who)),
        ];
        let cover = if gap > 0 { view.cover(target, who) } else { 0 };
        let cover_as = |mode: CoverMode| when(view.battle.cover_mode == mode, cover);
        let defense = [
            if gap == 0 {
                ("melee defense", defender.melee_defense)
            } else {
                ("ranged defense", defender.ranged_defense)
            },
            ("aura", view.fighter(target).support.aura[1].into()),
            ("leader", view.fighter(target).support.leader[0].into()),
            ("cover", cover_as(CoverMode::Dice)),
            ("shaken", -view.shaken_dice(target)),
        ];
        let defense_dr = unit.defense_dr + weapon.defense_dr + other.dr - cover_as(CoverMode::Face);
        let (enough, bonus) = (self.hits_to_kill(who, target, weapon), cover_as(CoverMode::Successes));
        let hits = self.table.hits_up_to(
            enough,
            Pool::new(total(attack) + own.amount, unit.attack.dr + own.dr).rerolling(own.reroll).into(),
            Pool::new(total(defense) + other.amount, defense_dr).rerolling(other.reroll).into(),
            bonus,
        );
        self.tell(Event::Attack { who, target, arm, gap, attack, defense, cover, hits });
        if !self.battle.conditions.ids.is_empty() {
            self.end_conditions(who, self.battle.conditions.until[Until::Attack as usize]);
            self.end_conditions(target, self.battle.conditions.until[Until::Defense as usize]);
        }
        (hits, if hits > 0 { self.land(who, target, weapon, hits, modifiers) } else { 0 })
    }

    /// At most this many. The exact engine need not tell more apart, unless an ability may.
    #[inline(always)]
    fn hits_to_kill(&self, who: usize, target: usize, weapon: &Weapon) -> i32 {
        let (victim, defender) = (self.fighter(target), self.unit(target));
        let is_plain = self.unit(who).abilities.is_none() && defender.abilities.is_none();
        let needed = (victim.health + victim.armor + defender.soak - weapon.damage).max(1);
        if is_plain && self.battle.combat.damage_per_hit > 0 { needed } else { i32::MAX }
    }

    /// Gives the armor and health that the hits removed.
    #[inline(always)]
    fn land(
        &mut self,
        who: usize,
        target: usize,
        weapon: &Weapon,
        hits: i32,
        [own, other]: [Adjustment<i32>; 2],
    ) -> i32 {
        let (defender, pierce) = (self.unit(target), own.pierce.max(0));
        let damage = [
            ("hits", hits * self.battle.combat.damage_per_hit),
            ("weapon", weapon.damage),
            ("assault", self.view().order(who, Tactic::Assault).unwrap_or(0)),
            ("soak", -(defender.soak - pierce).max(0)),
        ];
        let amount = (total(damage) + own.damage - other.damage).max(0);
        let (armor, health) = self.take(target, (amount - pierce).max(0), amount.min(pierce));
        self.tell(Event::Damage { who, target, damage, armor, health });
        if self.survives(target) {
            let condition = match weapon.effect {
                Effect::None => 0,
                Effect::Stun => STUNNED,
                Effect::Bleed => BLEEDING,
            };
            if condition != 0 && hits >= weapon.effect_hits {
                self.start_conditions(target, condition);
            }
            if (health >= defender.morale.wound) & (defender.morale.wound_dr > 0) {
                self.check_morale(target, "wounded", defender.morale.wound_dr);
            }
        }
        armor + health
    }
}
