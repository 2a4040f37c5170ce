//! A kind of unit in a battle, as plain numbers.

use super::ability::{Abilities, Arm, Gauge, OwnAction, Terms};
use super::dice::Pool;
use super::expr::Expr;
use super::plan::{Decision, Freedom, Plan};
use crate::spec::{Effect, On};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Unit {
    /// Indices into its side's groups and squads.
    pub group: usize,
    pub squad: usize,
    /// How many copies of other units come before its own on its side, and how many it has.
    pub first: usize,
    pub count: i32,
    pub leads: bool,
    /// Its copies wait until an entry summons them.
    pub is_summoned: bool,
    pub tier: i32,
    pub health: i32,
    /// Ablative armor.
    pub armor: i32,
    pub soak: i32,
    pub ap: i32,
    /// 0 for a unit that never moves.
    pub speed: i32,
    pub heal: i32,
    pub initiative: Pool,
    /// Where a side starts hidden: the sneak pool of a unit of that side, or the spot pool of an enemy.
    pub stealth: Pool,
    pub attack: Pool,
    /// The DR of those who defend against this unit, before modifiers and bounds.
    pub defense_dr: i32,
    pub melee_defense: i32,
    pub ranged_defense: i32,
    pub morale: Morale,
    pub melee: Option<Weapon>,
    pub ranged: Option<Weapon>,
    /// The weapons that it cannot always use, in the order in which it tries them.
    pub specials: Vec<Weapon>,
    pub auras: Vec<Aura>,
    /// By counter.
    pub gauges: Vec<Gauge>,
    pub abilities: Option<Arc<Abilities>>,
    pub plan: Plan,
    /// Until a search has finished its plan.
    pub freedom: Option<Arc<Freedom>>,
}

/// A unit's morale dice, and the DR for each cause of a check. A cause that cannot arise has DR 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Morale {
    pub dice: i32,
    /// The health that one attack must take to force a check.
    pub wound: i32,
    pub wound_dr: i32,
    pub loss_dr: i32,
    pub odds_dr: i32,
    pub rally_dr: i32,
}

/// The default is that of a unit that fights unarmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weapon {
    /// Held to the field's sight.
    pub range: i32,
    /// Among the `specials`, 1 for a ranged weapon that is of no use in melee.
    pub least_gap: i32,
    /// The dice that it rolls in place of the unit's `attack`.
    pub pool: Option<i32>,
    pub dice: i32,
    pub damage: i32,
    pub defense_dr: i32,
    pub effect: Effect,
    pub effect_hits: i32,
    /// Of a special attack. Any other has 0.
    pub uses: i32,
    pub further_targets: i32,
    pub radius: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aura {
    pub attack: i32,
    pub defense: i32,
    pub morale: i32,
    pub radius: Option<i32>,
}

impl Unit {
    /// Its copies, among all those of its side.
    #[inline(always)]
    pub fn copies(&self) -> Range<usize> {
        self.first..self.first + self.count as usize
    }

    #[inline(always)]
    pub fn own_actions(&self) -> &[OwnAction] {
        self.abilities.as_ref().map_or(&[], |abilities| &abilities.actions)
    }

    #[inline(always)]
    pub fn weapon(&self, arm: Arm) -> &Weapon {
        static UNARMED: Weapon = Weapon {
            range: 0,
            least_gap: 0,
            pool: None,
            dice: 0,
            damage: 0,
            defense_dr: 0,
            effect: Effect::None,
            effect_hits: 0,
            uses: 0,
            further_targets: 0,
            radius: 0,
        };
        match arm {
            Arm::Melee => self.melee.as_ref().unwrap_or(&UNARMED),
            Arm::Ranged => self.ranged.as_ref().unwrap_or(&UNARMED),
            Arm::Special(index) => &self.specials[usize::from(index)],
        }
    }

    /// Those of one of its `specials`.
    #[inline(always)]
    pub fn terms(&self, slot: usize) -> Option<&Terms> {
        self.abilities.as_ref()?.arms.get(slot)
    }

    /// All that it can attack with, its bare hands included.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> + Clone {
        std::iter::once(self.weapon(Arm::Melee)).chain(&self.ranged).chain(&self.specials)
    }

    /// Whether its squad's leader counts on it, and gives it dice.
    #[inline(always)]
    pub fn is_member(&self) -> bool {
        !self.leads && !self.is_summoned
    }

    pub fn has_melee_weapon(&self) -> bool {
        self.melee.is_some() || self.specials.iter().any(|it| it.uses == 0 && it.range == 0)
    }

    /// Whether it has triggers for an event.
    pub fn answers(&self, on: On) -> bool {
        self.abilities.as_ref().is_some_and(|abilities| !abilities.triggers[on as usize].is_empty())
    }

    /// Those of its abilities, and of its plan.
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        self.abilities.iter().flat_map(|abilities| abilities.formulas()).chain(self.plan.all_formulas())
    }

    /// The dice that it attacks with, before all that the battle adds.
    pub fn attack_dice(&self, weapon: &Weapon) -> i32 {
        weapon.pool.unwrap_or(self.attack.dice) + weapon.dice
    }

    /// On the line, it never moves to a smaller gap than this.
    pub fn least_gap(&self) -> i32 {
        match self.plan.formula(Decision::CloseTo) {
            _ if self.plan.formula(Decision::Bait).is_some() => 0,
            Some(Expr::Number(gap)) => *gap,
            Some(_) => 0,
            None => self.reach(false),
        }
    }

    /// Its reach while all its special attacks have uses, or once none has.
    #[inline(always)]
    pub fn reach(&self, has_uses: bool) -> i32 {
        let specials = self.specials.iter().filter(|_| has_uses);
        specials.fold(self.ranged.as_ref().map_or(0, |ranged| ranged.range), |reach, it| reach.max(it.range))
    }
}
