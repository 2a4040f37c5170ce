//! What can be read off a battle without changing it. The rules and those who play both ask here.

use super::state::{Fighter, SquadState, State};
use crate::model::scenario::{Arm, Aura, Battle, Leader, SHAKEN, Squad, Unit};
use crate::model::spec::Tactic;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub battle: &'a Battle,
    pub state: &'a State,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn fighter(self, who: usize) -> &'a Fighter {
        &self.state.fighters[who]
    }

    #[inline(always)]
    pub fn unit(self, who: usize) -> &'a Unit {
        self.fighter(who).unit(self.battle)
    }

    #[inline(always)]
    pub fn squad(self, who: usize) -> &'a Squad {
        &self.battle.sides[self.fighter(who).side()].squads[self.unit(who).squad]
    }

    #[inline(always)]
    pub fn squad_state(self, who: usize) -> &'a SquadState {
        &self.state.squads[usize::from(self.fighter(who).squad)]
    }

    #[inline(always)]
    pub fn enemy_side(self, who: usize) -> usize {
        (!self.fighter(who).is_of_b).into()
    }

    #[inline(always)]
    pub fn is_hidden(self, who: usize) -> bool {
        self.state.hiding.is_some_and(|hiding| hiding.side == self.fighter(who).side())
    }

    /// The dice or damage of this tactic, if the unit's squad is under that order.
    #[inline(always)]
    pub fn order(self, who: usize, tactic: Tactic) -> Option<i32> {
        let (holding, amount) = self.squad_state(who).order;
        (holding == tactic).then_some(amount)
    }

    /// What a member gets from a leader that is in the fight.
    #[inline(always)]
    pub fn leader_dice(self, who: usize, dice: impl Fn(&Leader) -> i32) -> i32 {
        let is_member = self.squad_state(who).is_led && !self.fighter(who).leads;
        if is_member { self.squad(who).leader.as_ref().map_or(0, dice) } else { 0 }
    }

    #[inline(always)]
    pub fn shaken_dice(self, who: usize) -> i32 {
        i32::from(self.fighter(who).has(SHAKEN)) * self.battle.morale.shaken_dice
    }

    /// The highest aura of one kind that reaches a unit from its allies.
    #[inline(always)]
    pub fn aura(self, who: usize, dice: impl Fn(&Aura) -> i32) -> i32 {
        let (fighter, mut highest) = (self.fighter(who), 0);
        for unit in &self.battle.sides[fighter.side()].units {
            for aura in &unit.auras {
                let reaches = |ally: usize| {
                    let holder = self.fighter(ally);
                    ally != who
                        && holder.fights()
                        && aura.radius.is_none_or(|radius| self.gap(holder, fighter) <= radius)
                };
                if dice(aura) > highest && self.state.copies(fighter.side(), unit).any(reaches) {
                    highest = dice(aura);
                }
            }
        }
        highest
    }

    /// Its special attacks that have uses left, with their ranges.
    #[inline(always)]
    pub fn specials(self, who: usize) -> impl Iterator<Item = (Arm, i32)> {
        let specials = self.unit(who).specials.iter().enumerate();
        let loaded = specials.filter(move |(slot, it)| i32::from(self.state.uses[(who, *slot)]) < it.uses);
        loaded.map(|(slot, special)| (Arm::Special(slot as u8), special.range))
    }

    #[inline(always)]
    pub fn reach(self, who: usize) -> i32 {
        self.specials(who).fold(self.unit(who).reach(false), |reach, (_, range)| reach.max(range))
    }

    /// The weapon for an enemy within reach at this gap: the first special attack that will do, or else the plain one.
    #[inline(always)]
    pub fn usual_arm(self, who: usize, gap: i32) -> Arm {
        self.specials(who)
            .find(|(_, range)| gap <= *range)
            .map_or_else(|| self.plain_arm(who, gap), |(arm, _)| arm)
    }

    #[inline(always)]
    pub fn plain_arm(self, who: usize, gap: i32) -> Arm {
        let unit = self.unit(who);
        let point_blank = self.battle.combat.point_blank && unit.melee.is_none() && unit.ranged.is_some();
        if gap > 0 || point_blank { Arm::Ranged } else { Arm::Melee }
    }

    /// The gap within which a unit chooses its target, if an enemy is within reach.
    #[inline(always)]
    pub fn attack_range(self, who: usize) -> Option<i32> {
        if self.is_engaged(who) {
            Some(0)
        } else {
            Some(self.reach(who)).filter(|reach| self.has_enemy_within(who, *reach))
        }
    }

    /// Whether an enemy may be attacked, given the attacker's [`Self::attack_range`].
    #[inline(always)]
    pub fn is_candidate(self, attacker: &Fighter, range: i32, enemy: &Fighter) -> bool {
        if enemy.leads && self.is_screened(attacker, range, enemy) {
            return false;
        }
        enemy.fights() & self.is_within(attacker, enemy, range)
    }

    #[inline(always)]
    fn is_screened(self, attacker: &Fighter, range: i32, leader: &Fighter) -> bool {
        let squad = &self.battle.sides[leader.side()].squads[leader.unit(self.battle).squad];
        let mut members = self.state.among(self.state.squads[usize::from(leader.squad)].fighters);
        squad.leader.as_ref().is_some_and(|leader| leader.screened)
            && members
                .any(|(_, member)| member.fights() & !member.leads & self.is_within(attacker, member, range))
    }

    /// Among those of a side that are meant, the one with the least health and armor, and of equals the
    /// earliest in turn order.
    #[inline(always)]
    pub fn weakest(self, side: usize, is_meant: impl Fn(usize, &Fighter) -> bool) -> Option<usize> {
        let keys = self.state.among(self.state.sides[side].fighters).map(|(who, fighter)| {
            let key =
                u64::from((fighter.health + fighter.armor).cast_unsigned()) << 16 | u64::from(fighter.rank);
            // Who is in reach cannot be foreseen, so a branch here would be slow.
            std::hint::select_unpredictable(is_meant(who, fighter), key, u64::MAX)
        });
        let least = keys.fold(u64::MAX, u64::min);
        (least < u64::MAX).then(|| self.state.turn_order[usize::from(least as u16)] as usize)
    }
}
