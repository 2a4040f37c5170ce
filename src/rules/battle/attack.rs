//! An attack, and the harm that it does.

use super::event::total;
use super::{Arm, Event, Fate, Fight, when};
use crate::model::scenario::{Battle, Pool};
use crate::model::spec::{CoverMode, Effect, Tactic, Weapon};
use crate::rules::Table;

impl<T: Table<Battle>> Fight<'_, T> {
    pub(super) fn attack(&mut self, who: usize, target: usize) {
        let (unit, defender, gap) = (self.unit(who), self.unit(target), self.gap(who, target));
        let (arm, weapon) = self.draw_weapon(who, gap);
        let attack = [
            ("attack", unit.attack.dice),
            ("weapon", weapon.dice),
            ("aura", self.aura(who, |aura| aura.attack)),
            ("surprise", when(self.surprises(who), self.battle.combat.surprise_dice)),
            ("flank", self.order(who, Tactic::Flank).unwrap_or(0)),
            ("suppressed", -self.order(target, Tactic::Suppress).unwrap_or(0)),
            ("shaken", -self.shaken_dice(who)),
        ];
        let flanking = self.order(who, Tactic::Flank).or(self.order(target, Tactic::Flank)).is_some();
        let cover = when(gap > 0 && !flanking && self.is_in_cover(target), self.side(target).squad.cover);
        let cover_as = |mode: CoverMode| when(self.battle.cover_mode == mode, cover);
        let defense = [
            if gap == 0 {
                ("melee defense", defender.melee_defense)
            } else {
                ("ranged defense", defender.ranged_defense)
            },
            ("aura", self.aura(target, |aura| aura.defense)),
            ("leader", self.leader_dice(target, |leader| leader.defense_dice)),
            ("cover", cover_as(CoverMode::Dice)),
            ("shaken", -self.shaken_dice(target)),
        ];
        let hits = self.table.hits_up_to(
            self.hits_to_kill(target, weapon),
            Pool::new(total(attack), unit.attack.dr).into(),
            Pool::new(total(defense), unit.defense_dr + weapon.defense_dr - cover_as(CoverMode::Face)).into(),
            cover_as(CoverMode::Successes),
        );
        self.tell(Event::Attack { who, target, arm, gap, attack, defense, cover, hits });
        if hits > 0 {
            self.harm(who, target, weapon, hits);
        }
    }

    fn draw_weapon(&mut self, who: usize, gap: i32) -> (Arm, Weapon) {
        let (unit, fighter) = (self.unit(who), self.fighter_mut(who));
        match (unit.special, unit.ranged) {
            (Some(special), _) if fighter.uses > 0 && gap <= special.range => {
                fighter.uses -= 1;
                (Arm::Special, special)
            }
            (_, Some(ranged)) if gap > 0 => (Arm::Ranged, ranged),
            _ => (Arm::Melee, unit.melee),
        }
    }

    /// At most this many. The exact engine need not tell more apart.
    fn hits_to_kill(&self, target: usize, weapon: Weapon) -> i32 {
        let (victim, soak) = (self.fighter(target), self.unit(target).soak);
        let needed = (victim.health + victim.armor + soak - weapon.damage).max(1);
        if self.battle.combat.damage_per_hit > 0 { needed } else { i32::MAX }
    }

    fn harm(&mut self, who: usize, target: usize, weapon: Weapon, hits: i32) {
        let defender = self.unit(target);
        let damage = [
            ("hits", hits * self.battle.combat.damage_per_hit),
            ("weapon", weapon.damage),
            ("assault", self.order(who, Tactic::Assault).unwrap_or(0)),
            ("soak", -defender.soak),
        ];
        let (dealt, victim) = (total(damage).max(0), self.fighter_mut(target));
        let armor = dealt.min(victim.armor);
        let health = (dealt - armor).min(victim.health);
        victim.armor -= armor;
        victim.health -= health;
        self.tell(Event::Damage { who, target, damage, armor, health });
        if self.fighter(target).health == 0 {
            return self.leave(target, Fate::Down);
        }
        if hits >= weapon.effect_hits {
            self.inflict(target, weapon.effect);
        }
        if health >= defender.nerve.wound {
            self.check_morale(target, "wounded", defender.nerve.wound_dr);
        }
    }

    fn inflict(&mut self, who: usize, effect: Effect) {
        let fighter = self.fighter_mut(who);
        let (condition, event) = match effect {
            Effect::None => return,
            Effect::Stun => (&mut fighter.stunned, Event::Stunned { who }),
            Effect::Bleed => (&mut fighter.bleeding, Event::Bleeding { who }),
        };
        *condition = true;
        self.tell(event);
    }

    /// The dice or damage of this tactic, if the unit's squad is under that order.
    fn order(&self, who: usize, tactic: Tactic) -> Option<i32> {
        let holds = self.state.squads[self.fighter(who).side()].order_holds;
        self.side(who).order().filter(|order| holds && order.tactic == tactic).map(|order| order.amount)
    }
}
