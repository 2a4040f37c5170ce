//! What can be read off a battle without changing it. The rules and those who play both ask here.

use super::state::{Fighter, SquadState, State};
use model::SideId;
use model::scenario::{Battle, SHAKEN, Squad, Unit};
use model::spec::Tactic;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub battle: &'a Battle,
    pub state: &'a State,
}

/// A fighter with its unit and its squad, looked up once. An attack asks about each many times.
#[derive(Clone, Copy)]
pub struct Combatant<'a> {
    pub who: usize,
    pub fighter: &'a Fighter,
    pub unit: &'a Unit,
    pub squad: &'a SquadState,
}

impl<'a> View<'a> {
    #[inline]
    pub fn combatant(self, who: usize) -> Combatant<'a> {
        let fighter = self.fighter(who);
        Combatant {
            who,
            fighter,
            unit: fighter.unit(self.battle),
            squad: &self.state.squads[usize::from(fighter.squad)],
        }
    }

    #[inline]
    pub fn fighter(self, who: usize) -> &'a Fighter {
        &self.state.fighters[who]
    }

    #[inline]
    pub fn unit(self, who: usize) -> &'a Unit {
        self.fighter(who).unit(self.battle)
    }

    #[inline]
    pub fn squad(self, who: usize) -> &'a Squad {
        &self.battle.sides[self.fighter(who).side].squads[self.unit(who).squad]
    }

    #[inline]
    pub fn squad_state(self, who: usize) -> &'a SquadState {
        &self.state.squads[usize::from(self.fighter(who).squad)]
    }

    #[inline]
    pub fn enemy_side(self, who: usize) -> SideId {
        self.fighter(who).side.other()
    }

    #[inline]
    pub fn is_hidden(self, who: usize) -> bool {
        self.state.hiding.is_some_and(|hiding| hiding.side == self.fighter(who).side)
    }

    /// The dice or damage of this tactic, if the unit's squad is under that order.
    #[inline]
    pub fn order(self, who: usize, tactic: Tactic) -> Option<i32> {
        self.squad_state(who).order(tactic)
    }

    #[inline]
    pub fn shaken_dice(self, fighter: &Fighter) -> i32 {
        i32::from(fighter.has(SHAKEN)) * self.battle.morale.shaken_dice
    }

    /// The gap within which a unit chooses its target, if an enemy is within reach.
    #[inline]
    pub fn attack_range(self, who: usize) -> Option<i32> {
        if self.is_engaged(who) {
            Some(0)
        } else {
            Some(self.reach(who)).filter(|reach| self.has_enemy_within(who, *reach))
        }
    }

    /// Whether a special attack that its plan saves may be made on this enemy.
    pub fn may_use_saved(self, who: usize, slot: usize, enemy: &Fighter) -> bool {
        let (fighter, special) = (self.fighter(who), self.unit(who).specials[slot].range);
        let range = if self.is_engaged(who) { 0 } else { special.max(self.reach(who)) };
        self.is_candidate(fighter, range, enemy) && self.gap(fighter, enemy) <= special
    }

    /// Whether an enemy may be attacked, given the attacker's [`Self::attack_range`].
    #[inline]
    pub fn is_candidate(self, attacker: &Fighter, range: i32, enemy: &Fighter) -> bool {
        if attacker.has(self.battle.conditions.must_attack)
            && let Some(taunter) = self.taunter(attacker, range)
        {
            return enemy.rank == taunter.rank;
        }
        if enemy.leads
            && self.state.squads[usize::from(enemy.squad)].standing > 1
            && self.is_screened(attacker, range, enemy)
        {
            return false;
        }
        enemy.fights() & self.is_within(attacker, enemy, range)
    }

    /// The enemy that a unit must attack, if there is one within this range.
    fn taunter(self, attacker: &Fighter, range: i32) -> Option<&'a Fighter> {
        let (conditions, at) =
            (&self.battle.conditions, |rank: u16| self.state.turn_order[usize::from(rank)] as usize);
        let slots = (0..conditions.given.len())
            .filter(|slot| attacker.has(conditions.given[*slot] & conditions.must_attack));
        let mut givers = slots.map(|slot| self.fighter(at(self.state.givers[(at(attacker.rank), slot)])));
        givers.find(|giver| {
            giver.side != attacker.side && giver.fights() && self.is_within(attacker, giver, range)
        })
    }

    fn is_screened(self, attacker: &Fighter, range: i32, leader: &Fighter) -> bool {
        let squad = &self.battle.sides[leader.side].squads[leader.unit(self.battle).squad];
        let mut members = self.state.among(self.state.squads[usize::from(leader.squad)].fighters);
        squad.has_screen()
            && members.any(|(_, member)| {
                member.fights()
                    & !member.leads
                    & !member.is_summoned
                    & self.is_within(attacker, member, range)
            })
    }

    #[inline]
    pub(super) fn with_strength(self, strength: u64) -> Option<usize> {
        (strength < u64::MAX).then(|| self.state.turn_order[usize::from(strength as u16)] as usize)
    }

    /// Among those of a side that are meant, the one with the least health and armor, and of equals the
    /// earliest in turn order.
    pub fn weakest(self, side: SideId, is_meant: impl Fn(usize, &Fighter) -> bool) -> Option<usize> {
        let meant = self.state.in_the_fight(side).filter(|(who, fighter)| is_meant(*who, fighter));
        self.with_strength(meant.map(|(_, fighter)| fighter.strength()).min()?)
    }
}
