//! An attack.

use super::event::{Event, total};
use super::field::Bearing;
use super::fight::{Fight, when};
use super::formula::Scene;
use super::state::{Fate, Lull};
use super::view::{Combatant, View};
use crate::Referee;
use model::scenario::{Arm, BLEEDING, Battle, Pool, STUNNED, Weapon};
use model::spec::{Adjustment, CoverMode, Effect, Occasion, On, Tactic, Until};
use smallvec::SmallVec;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// Uses a weapon on a target, and on its further targets.
    pub(super) fn attack(&mut self, who: usize, mut target: usize, arm: Arm) {
        let weapon = self.unit(who).weapon(arm);
        if let Lull::Since(_) = self.state.lull {
            self.state.lull = Lull::None;
        }
        if let Arm::Special(slot) = arm {
            self.state.uses[(who, slot.into())] += u16::from(weapon.uses > 0);
            self.unit(who).terms(slot.into()).inspect(|terms| self.spend(&terms.spend, &Scene::alone(who)));
        }
        let mut kept_gap = None;
        if self.battle.memory.heeds_allies {
            let gap = self.view().gap(self.fighter(who), self.fighter(target));
            if let Some(guard) = self.raise_for_allies(On::AllyAttacked, target, who) {
                (target, kept_gap) = (guard, Some(gap));
                self.tell(Event::Intercepted { who: guard });
            }
            if !(self.fighter(who).fights() && self.fighter(target).fights()) {
                return;
            }
        }
        let (further, sources) = (self.further_targets(target, weapon), self.view().sources(who));
        let first = self.strike(who, target, arm, kept_gap, weapon.further_targets == 0);
        if weapon.further_targets > 0 {
            for target in further {
                if self.fighter(who).fights() && self.fighter(target).fights() {
                    self.strike(who, target, arm, None, false);
                }
            }
            self.fire(On::Attack, first, sources, Some(arm));
        }
    }

    #[inline(always)]
    fn further_targets(&self, target: usize, weapon: &Weapon) -> SmallVec<[usize; 8]> {
        if weapon.further_targets == 0 {
            return SmallVec::new();
        }
        let (view, first) = (self.view(), self.fighter(target));
        let near = self
            .state
            .in_the_fight(first.side)
            .filter(|(enemy, it)| *enemy != target && view.is_within(first, it, weapon.radius));
        let mut near: SmallVec<[(i32, u16, usize); 16]> =
            near.map(|(enemy, it)| (view.gap(first, it), it.rank, enemy)).collect();
        near.sort_unstable();
        near.into_iter().take(weapon.further_targets as usize).map(|(.., enemy)| enemy).collect()
    }

    /// One attack on one target, with the triggers of the sources that the two had when it began.
    fn strike(
        &mut self,
        who: usize,
        target: usize,
        arm: Arm,
        kept_gap: Option<i32>,
        is_whole: bool,
    ) -> Scene {
        let (own, other) = (Scene::facing(who, target), Scene::facing(target, who));
        let (weapon, sources) = (self.unit(who).weapon(arm), [who, target].map(|it| self.view().sources(it)));
        let modifiers =
            [self.modify(Occasion::Attack, own, Some(arm)), self.modify(Occasion::Defense, other, None)];
        let hits = self.roll_attack(who, target, arm, kept_gap, modifiers);
        self.end_conditions(who, self.battle.conditions.until[Until::Attack as usize]);
        self.end_conditions(target, self.battle.conditions.until[Until::Defense as usize]);
        let dealt = if hits > 0 { self.land(who, target, weapon, hits, modifiers) } else { 0 };
        let (own, other) = (Scene { hits, dealt, ..own }, Scene { hits, dealt, ..other });
        let killed = self.fighter(target).fate == Fate::Down;
        self.fire(if hits > 0 { On::Hit } else { On::Miss }, own, sources[0], Some(arm));
        if killed {
            self.fire(On::Kill, own, sources[0], Some(arm));
        }
        if is_whole {
            self.fire(On::Attack, own, sources[0], Some(arm));
        }
        self.fire(if hits > 0 { On::Struck } else { On::Evaded }, other, sources[1], None);
        own
    }

    /// Gives the hits.
    #[inline(always)]
    fn roll_attack(
        &mut self,
        who: usize,
        target: usize,
        arm: Arm,
        kept_gap: Option<i32>,
        [own, other]: [Adjustment<i32>; 2],
    ) -> i32 {
        let surprise = when(self.surprises(who), self.battle.combat.surprise_dice);
        let (view, weapon) = (self.view(), self.unit(who).weapon(arm));
        let (attacker, defender) = (view.combatant(who), view.combatant(target));
        let Bearing { gap, cover, flank_dice } = view.bearing(attacker, defender, kept_gap);
        let attack = [
            ("attack", weapon.pool.unwrap_or(attacker.unit.attack.dice)),
            ("weapon", weapon.dice),
            ("aura", attacker.fighter.support.aura[0].into()),
            ("surprise", surprise),
            ("flank", flank_dice),
            ("suppressed", -defender.squad.order(Tactic::Suppress).unwrap_or(0)),
            ("shaken", -view.shaken_dice(attacker.fighter)),
        ];
        let cover_as = |mode: CoverMode| when(view.battle.cover_mode == mode, cover);
        let defense = [
            if gap == 0 {
                ("melee defense", defender.unit.melee_defense)
            } else {
                ("ranged defense", defender.unit.ranged_defense)
            },
            ("aura", defender.fighter.support.aura[1].into()),
            ("leader", defender.fighter.support.leader[0].into()),
            ("cover", cover_as(CoverMode::Dice)),
            ("shaken", -view.shaken_dice(defender.fighter)),
        ];
        let defense_dr = attacker.unit.defense_dr + weapon.defense_dr + other.dr - cover_as(CoverMode::Face);
        let pools = (
            Pool::new(total(attack) + own.amount, attacker.unit.attack.dr + own.dr).rerolling(own.reroll),
            Pool::new(total(defense) + other.amount, defense_dr).rerolling(other.reroll),
        );
        let enough = hits_to_kill(view, attacker, defender, weapon);
        let hits =
            self.referee.hits_up_to(enough, pools.0.into(), pools.1.into(), cover_as(CoverMode::Successes));
        self.tell(Event::Attack { who, target, arm, gap, attack, defense, cover, hits });
        hits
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
        let defender = self.unit(target);
        let pierce = own.pierce.max(0);
        let damage = [
            ("hits", hits * self.battle.combat.damage_per_hit),
            ("weapon", weapon.damage),
            ("assault", self.view().order(who, Tactic::Assault).unwrap_or(0)),
            ("soak", -(defender.soak - pierce).max(0)),
        ];
        let amount = (total(damage) + own.damage - other.damage).max(0);
        let (armor, health) = self.take(target, (amount - pierce).max(0), amount.min(pierce));
        self.tell(Event::Damage { who, target, damage, armor, health });
        if self.fighter(target).health > 0 || self.survives(target) {
            let condition = match weapon.effect {
                Effect::None => 0,
                Effect::Stun => STUNNED,
                Effect::Bleed => BLEEDING,
            };
            if condition != 0 && hits >= weapon.effect_hits {
                self.start_conditions(target, condition);
            }
            if health >= defender.morale.wound {
                self.check_morale(target, "wounded", defender.morale.wound_dr);
            }
        }
        armor + health
    }
}

/// At most this many. The exact engine need not tell more apart, unless an ability may.
#[inline]
fn hits_to_kill(view: View, attacker: Combatant, defender: Combatant, weapon: &Weapon) -> i32 {
    let is_plain = attacker.unit.abilities.is_none() && defender.unit.abilities.is_none();
    let needed =
        (defender.fighter.health + defender.fighter.armor + defender.unit.soak - weapon.damage).max(1);
    if is_plain && view.battle.combat.damage_per_hit > 0 { needed } else { i32::MAX }
}
